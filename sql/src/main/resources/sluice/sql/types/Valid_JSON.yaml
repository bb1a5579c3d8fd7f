dq_rule_type: Valid_JSON
kind: row
dimension: validity
description: The value's text is JSON, nested at most 1,000 deep.
parameters:
  column: {type: column, description: The column to check.}
  as: {type: choice, optional: true, options: [object, array], description: What it must be at the top level.}
template: |
  (dq.nests_too_deeply({{column.text}}) OR NOT dq.can_cast({{column.text}}, 'json')
    {{#as}}OR left(ltrim({{column.text}}, E' \t\r\n'), 1) <> {{#as.object}}'{'{{/as.object}}{{#as.array}}'['{{/as.array}}{{/as}})
  AND {{column.present}}
message: "{{column}} is not {{^as}}JSON{{/as}}{{#as}}a JSON {{as}}{{/as}}"
examples:
  - params: {column: payload}
    pass: [{payload: '{"a": [1, 2]}'}, {payload: "42"}, {payload: null}, {payload: ""}]
    fail: [{payload: '{"a": 1'}, {payload: "{a: 1}"}, {payload: "NaN"}]
  - params: {column: payload, as: object}
    pass: [{payload: " {}"}]
    fail: [{payload: "[]"}, {payload: "null"}, {payload: "{"}]
  - params: {column: payload, as: array}
    types: {payload: jsonb}
    pass: [{payload: "[1]"}, {payload: null}]
    fail: [{payload: "{}"}]
