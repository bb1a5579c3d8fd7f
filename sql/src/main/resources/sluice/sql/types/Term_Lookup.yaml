dq_rule_type: Term_Lookup
kind: shape
description: >-
  Fills a further table with each listed term that a passing row's text holds as whole words: the row's key, `term` and
  `frequency`.
parameters:
  key: {type: column, description: A column that identifies the row.}
  column: {type: column, description: The text.}
  ref_table: {type: table, description: The table of terms.}
  ref_column: {type: column, of: ref_table, description: Its column of terms.}
  table: {type: text, description: The table whose content the findings replace.}
  case_sensitive: {type: boolean, default: false, description: Whether letter case tells terms apart.}
message: "looks up the terms of {{column}} in {{ref_table}}"
examples:
  - params: {key: id, column: note, ref_table: parts, ref_column: part, table: parts_mentioned}
    tables: {parts: [{part: Front wheel}, {part: light}]}
    pass: [{id: A, note: "Front  wheel, lights; 'light' and LIGHT."}, {id: B, note: null}]
    writes: [{term: Front wheel, frequency: 1}, {term: light, frequency: 2}]
