dq_rule_type: Row_Level_DQ_Reject
kind: row
dimension: validity
description: >-
  Your own SQL. `dq_rule` is a condition that is true for a bad row, as written after `UPDATE stage ... WHERE` in psql.
parameters: {}
message: meets the condition for a bad row
examples:
  - dq_rule: quantity::int > {{max_quantity}}
    params: {max_quantity: 500}
    pass: [{quantity: "500"}, {quantity: null}]
    fail: [{quantity: "501"}, {quantity: two}]
