dq_rule_type: Placeholder
kind: row
dimension: completeness
description: >-
  The value is not a stand-in for a missing one. Letter case and spaces at the ends are ignored, and a date or
  timestamp column is judged by its date. `NA` is not on the list, since it is Namibia.
parameters:
  column: {type: column, description: The column to check.}
  values:
    type: values
    description: The stand-ins.
    default: [
      "n/a", "n.a.", "#n/a", "none", "null", "nil", "nan", "undefined", "unknown", "missing", "not available",
      "not applicable", "tbd", "tba", "xxx", "-", "--", "?", "???", ".", "\\n", "0000-00-00", "0001-01-01",
      "1900-01-01", "9999-12-31", "0000-00-00 00:00:00", "1900-01-01 00:00:00", "9999-12-31 00:00:00",
      "9999-12-31 23:59:59"]
  also: {type: values, optional: true, description: Further stand-ins.}
template: |
  {{#column.is_time}}({{column.date}})::text{{/column.is_time}}
  {{^column.is_time}}dq.lower_case(btrim({{column.text}})){{/column.is_time}}
    IN ({{#values}}dq.lower_case({{.}}){{^last}}, {{/last}}{{/values}}{{#also}}, dq.lower_case({{.}}){{/also}})
  AND {{column.present}}
message: "{{column}} is a placeholder"
examples:
  - params: {column: name, also: [Asdf]}
    pass: [{name: Ada}, {name: NA}, {name: null}, {name: ""}]
    fail: [{name: N/A}, {name: " Unknown "}, {name: "9999-12-31"}, {name: ASDF}]
  - params: {column: ends}
    types: {ends: timestamp}
    pass: [{ends: "2024-03-15 10:00"}, {ends: null}]
    fail: [{ends: "9999-12-31 12:00"}]
  - params: {column: age, values: [-1, 999]}
    pass: [{age: 40}]
    fail: [{age: -1}, {age: 999}]
