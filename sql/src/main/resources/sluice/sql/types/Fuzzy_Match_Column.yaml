dq_rule_type: Fuzzy_Match_Column
kind: row
dimension: consistency
description: >-
  Two columns hold nearly the same text. Case, accents, spacing and the order of words count for little or nothing.
parameters:
  column: {type: column, description: The column to check.}
  other_column: {type: column, description: The column that it should resemble.}
  min_similarity: {type: number, default: 0.8, min: 0, max: 1, description: "The lowest `dq.similarity` that passes, from 0 to 1."}
template: |
  {{column.text}} COLLATE "C" <> {{other_column.text}} COLLATE "C"
  AND {{column.present}} AND {{other_column.present}}
  AND NOT dq.fuzzy_match({{column.text}} COLLATE "C", {{other_column.text}} COLLATE "C", {{min_similarity}})
message: "{{column}} does not resemble {{other_column}}"
examples:
  - params: {column: payee, other_column: holder}
    pass:
      - {payee: Jon Smith, holder: John Smith}
      - {payee: "SMITH, JOHN", holder: John Smith}
      - {payee: null, holder: John Smith}
    fail: [{payee: Jane Doe, holder: John Smith}, {payee: "???", holder: John Smith}]
  - params: {column: typed, other_column: scanned, min_similarity: 0.9}
    pass: [{typed: "1234567890", scanned: 1234567891}, {typed: "", scanned: 1}]
    fail: [{typed: "1234567800", scanned: 1234567891}]
