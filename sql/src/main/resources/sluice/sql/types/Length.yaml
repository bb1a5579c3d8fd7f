dq_rule_type: Length
kind: row
dimension: validity
description: The length of the value's text lies between two inclusive bounds.
parameters:
  column: {type: column, description: The column to check.}
  min: {type: integer, any_of: bounds, min: 0, description: The shortest length allowed.}
  max: {type: integer, any_of: bounds, min: 0, description: The longest length allowed.}
  bytes: {type: boolean, default: false, description: Whether to count bytes rather than characters.}
template: |
  {{#bytes}}octet_{{/bytes}}length({{column.text}})
    {{#min}}{{#max}}NOT BETWEEN {{min}} AND {{max}}{{/max}}{{^max}}< {{min}}{{/max}}{{/min}}{{^min}}> {{max}}{{/min}}
  AND {{column.present}}
message: "{{column}} is not {{#min}}at least {{min}}{{#max}} and {{/max}}{{/min}}{{#max}}at most {{max}}{{/max}} {{#bytes}}bytes{{/bytes}}{{^bytes}}characters{{/bytes}} long"
examples:
  - params: {column: code, min: 2, max: 5}
    pass: [{code: AB}, {code: "Größe"}, {code: null}, {code: ""}]
    fail: [{code: A}, {code: ABCDEF}]
  - params: {column: code, max: 5, bytes: true}
    pass: [{code: Gross}]
    fail: [{code: "Größe"}]
  - params: {column: pin, min: 4}
    pass: [{pin: 1234}, {pin: null}]
    fail: [{pin: 123}]
