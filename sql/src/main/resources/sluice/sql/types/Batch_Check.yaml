dq_rule_type: Batch_Check
kind: batch
dimension: consistency
description: Your own SQL about the whole batch. `dq_rule` is a query that gives one boolean, and true holds the run.
parameters: {}
message: the batch meets the condition for a bad row
examples:
  - dq_rule: SELECT sum(amount) <> 0 FROM example
    rows: [{amount: 5}, {amount: -5}]
    outcome: passed
  - dq_rule: SELECT sum(amount) <> 0 FROM example
    params: {where: amount > 0}
    rows: [{amount: 5}, {amount: -5}]
    outcome: held
  - dq_rule: SELECT sum(amount::numeric) <> 0 FROM example
    rows: [{amount: five}]
    outcome: held
