dq_rule_type: Fuzzy_De_Dupe
kind: match
dimension: uniqueness
description: >-
  Groups the rows that stand for the same thing, however they are spelt, and sets `is_duplicate = 1` on all but one of
  each group. The groups are in `dq.fuzzy_groups`.
parameters:
  key: {type: column, description: Identifies the row.}
  columns: {type: columns, description: The columns to compare.}
  min_similarity: {type: number, optional: true, min: 0, max: 1, description: "Rows this similar match. By default Sluice judges from the data."}
  survivor: {type: choice, optional: true, options: [pivot, most_complete, longest, most_complete_and_longest], description: "Which row survives. By default the pivot, which is most like the others."}
  order_by: {type: sql, optional: true, description: "In place of `survivor`: the first row survives."}
  prefer_passing: {type: boolean, optional: true, description: "Whether a row that passes the other rules comes first. By default, only when there is no `order_by`."}
  golden: {type: json, optional: true, description: "For each column to merge into the survivor: first_present, most_frequent, longest, shortest or survivor."}
  group_column: {type: text, optional: true, description: An output column for the key of the row's survivor.}
  overlapping: {type: boolean, default: false, description: Whether a row may be in several groups.}
  policy: {type: json, optional: true, description: "Your own definition of a match, in place of learnt weights. See docs/fuzzy-matching.md."}
  stable_key: {type: boolean, default: false, description: "Whether a key means the same row in every batch. If so, stewards' decisions follow keys and not values."}
  ignore_case: {type: boolean, default: true, description: Whether letter case makes no difference.}
  ignore_accents: {type: boolean, default: true, description: Whether accents make no difference.}
  ignore_width: {type: boolean, default: true, description: Whether full-width and half-width forms are alike.}
  ignore_punctuation: {type: boolean, default: true, description: Whether punctuation only parts tokens.}
  delimiters: {type: text, optional: true, description: "Characters that part tokens, as white space does."}
message: is a likely duplicate by {{columns}}
examples:
  - params: {key: id, columns: [name, street], min_similarity: 0.8, survivor: longest}
    pass:
      - {id: 1, name: Harbour Freight Limited, street: 12 Quayside Road}
      - {id: 3, name: Northern Mills, street: 4 Canal Street}
      - {id: 4, name: null, street: null}
      - {id: 5, name: null, street: null}
    fail: [{id: 2, name: Harbor Freight Limited, street: 12 Quayside Road}]
