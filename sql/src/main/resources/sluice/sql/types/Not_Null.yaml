dq_rule_type: Not_Null
kind: row
dimension: completeness
description: Each of the columns has a value.
parameters:
  columns: {type: columns, description: The required columns.}
template: "{{columns.any_missing}}"
message: "{{#columns}}{{.}}{{^last}} or {{/last}}{{/columns}} is missing"
examples:
  - params: {columns: [order_id, sku]}
    pass: [{order_id: "1", sku: A}]
    fail: [{order_id: null, sku: A}, {order_id: "1", sku: ""}, {order_id: " \t", sku: A}]
  - params: {columns: [note], blank_is_null: false}
    pass: [{note: ""}]
    fail: [{note: null}]
