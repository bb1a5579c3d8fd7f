dq_rule_type: Forbidden_Values
kind: row
dimension: validity
description: The value is none of a list.
parameters:
  column: {type: column, description: The column to check.}
  values: {type: values, description: The values that fail.}
  ignore_case: {type: boolean, default: false, description: Whether they fail in any letter case.}
template: |
  {{^ignore_case}}{{column.key}} IN ({{values}}){{/ignore_case}}
  {{#ignore_case}}
    dq.lower_case({{column.text}}) IN ({{#values}}dq.lower_case({{.}}){{^last}}, {{/last}}{{/values}})
  {{/ignore_case}}
  AND {{column.present}}
message: "{{column}} is one of {{values}}"
examples:
  - params: {column: status, values: [TEST, VOID]}
    pass: [{status: NEW}, {status: test}, {status: null}]
    fail: [{status: TEST}, {status: VOID}]
  - params: {column: status, values: [Gelöscht, Void], ignore_case: true}
    pass: [{status: NEW}, {status: ""}]
    fail: [{status: "GELÖSCHT"}, {status: void}]
  - params: {column: price, values: [0, -1]}
    pass: [{price: 0.5}, {price: null}]
    fail: [{price: 0.0}, {price: -1}]
