dq_rule_type: Any_Present
kind: row
dimension: completeness
description: At least one of the columns has a value.
parameters:
  columns: {type: columns, description: The alternatives.}
template: |
  {{columns.all_missing}}
message: "none of {{columns}} has a value"
examples:
  - params: {columns: [email, phone]}
    pass: [{email: a@example.com, phone: null}, {email: "", phone: "555 0100"}]
    fail: [{email: null, phone: null}, {email: "", phone: " "}]
  - params: {columns: [code, note], blank_is_null: false}
    pass: [{code: 0, note: null}, {code: null, note: ""}]
    fail: [{code: null, note: null}]
