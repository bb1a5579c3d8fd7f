dq_rule_type: Fuzzy_Lookup
kind: shape
dimension: integrity
description: >-
  Finds each row in a reference table, however it is spelt, and can add columns from its best match. The matches are in
  `dq.fuzzy_matches`.
parameters:
  key: {type: column, description: Identifies the row.}
  columns: {type: columns, description: The columns to compare.}
  ref_table: {type: table, description: The reference table or view.}
  ref_key: {type: column, of: ref_table, description: Identifies the reference's row.}
  ref_columns: {type: columns, of: ref_table, matches: columns, description: "The reference's columns, in the same order."}
  min_similarity: {type: number, optional: true, min: 0, max: 1, description: "The least that counts as a match. By default Sluice judges from the data."}
  max_matches: {type: integer, default: 1, min: 1, max: 100, description: How many matches to record for a row.}
  return_columns: {type: json, optional: true, description: "Reference columns to output: a list, or an object from new names to columns."}
  on_no_match: {type: choice, default: fail, options: [fail, pass], description: Whether a row with no match breaks the rule.}
  one_to_one: {type: boolean, default: false, description: Whether a reference row matches at most one stage row.}
  store_index: {type: boolean, optional: true, description: "Whether to keep the index for later runs. By default, from 50,000 reference rows."}
  policy: {type: json, optional: true, description: "Your own definition of a match, in place of learnt weights. See docs/fuzzy-matching.md."}
  stable_key: {type: boolean, default: false, description: "Whether a key means the same row in every batch. If so, stewards' decisions follow keys and not values."}
  ignore_case: {type: boolean, default: true, description: Whether letter case makes no difference.}
  ignore_accents: {type: boolean, default: true, description: Whether accents make no difference.}
  ignore_width: {type: boolean, default: true, description: Whether full-width and half-width forms are alike.}
  ignore_punctuation: {type: boolean, default: true, description: Whether punctuation only parts tokens.}
  delimiters: {type: text, optional: true, description: "Characters that part tokens, as white space does."}
message: "{{columns}} has no match in {{ref_table}}"
examples:
  - params: {key: id, columns: [supplier], ref_table: suppliers, ref_key: code, ref_columns: [name], min_similarity: 0.6}
    tables: {suppliers: [{code: 7, name: Harbour Freight Limited}, {code: 8, name: Northern Mills}]}
    pass: [{id: 1, supplier: Harbor Freight Limited}, {id: 2, supplier: NORTHERN MILLS}, {id: 3, supplier: null}]
    fail: [{id: 4, supplier: Quick Bakery}]
