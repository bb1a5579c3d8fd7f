dq_rule_type: Allowed_Values
kind: row
dimension: validity
description: The value is one of a list. Letter case and spaces count.
parameters:
  column: {type: column, description: The column to check.}
  values: {type: values, description: The values allowed.}
template: "{{column.key}} NOT IN ({{values}}) AND {{column.present}}"
message: "{{column}} is not one of {{values}}"
examples:
  - params: {column: status, values: [NEW, PAID]}
    pass: [{status: NEW}, {status: null}, {status: " "}]
    fail: [{status: LOST}, {status: new}]
