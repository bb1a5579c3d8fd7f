dq_rule_type: Fuzzy_Match_List
kind: row
dimension: validity
description: The text is one of a list, or nearly so. The value is checked and not corrected.
parameters:
  column: {type: column, description: The column to check.}
  values: {type: values, description: The right spellings.}
  min_similarity: {type: number, default: 0.8, min: 0, max: 1, description: "The lowest `dq.similarity` that passes, from 0 to 1."}
template: |
  {{column.text}} NOT IN ({{values}})
  AND {{column.present}}
  AND NOT ({{#values}}dq.fuzzy_match({{column.text}}, {{.}}, {{min_similarity}}){{^last}} OR {{/last}}{{/values}})
message: "{{column}} resembles none of {{values}}"
examples:
  - params: {column: city, values: [Hamburg, München]}
    pass: [{city: Hamburg}, {city: Hamburk}, {city: MUNCHEN}, {city: null}]
    fail: [{city: Bremen}, {city: "???"}]
  - params: {column: code, values: [1234], min_similarity: 0.75}
    pass: [{code: 1235}, {code: null}]
    fail: [{code: 1255}]
