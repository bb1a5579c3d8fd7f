dq_rule_type: Derived_Column
kind: shape
dimension: validity
description: >-
  Gives a column the value of the SQL expression in `dq_rule`, on the way to the DQ-stage. A row for which the expression
  raises breaks the rule.
parameters:
  column: {type: text, description: "A new column, or one of the stage's to replace."}
message: "{{column}} cannot be worked out"
examples:
  - params: {column: total}
    dq_rule: quantity::int * price::numeric
    pass: [{quantity: "2", price: "1.50"}, {quantity: null, price: "1.50"}]
    fail: [{quantity: two, price: "1.50"}]
    gives: [{total: "3.00"}, {total: null}]
