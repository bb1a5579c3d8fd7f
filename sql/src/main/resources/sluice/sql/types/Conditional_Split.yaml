dq_rule_type: Conditional_Split
kind: shape
description: >-
  Copies the passing rows that meet the condition in `dq_rule` to a further table. A row goes to the first split that
  takes it, and a split with no condition takes the rest. A row for which the condition raises breaks the rule.
parameters:
  table: {type: text, description: The table whose content these rows replace.}
message: "cannot be tested for {{table}}"
examples:
  - params: {table: large_orders}
    dq_rule: amount::int >= 100
    pass: [{amount: "250"}, {amount: "5"}, {amount: null}]
    fail: [{amount: many}]
    writes: [{amount: "250"}]
