dq_rule_type: Row_Count
kind: batch
dimension: completeness
description: The number of rows, good and bad, lies between two inclusive bounds.
parameters:
  min: {type: integer, any_of: bounds, description: The fewest rows allowed.}
  max: {type: integer, any_of: bounds, description: The most rows allowed.}
template: |
  SELECT false {{#min}}OR dq_rows < {{min}}{{/min}} {{#max}}OR dq_rows > {{max}}{{/max}},
         dq_rows AS observed, 'it is ' || dq_rows AS detail
  FROM (SELECT {{row_count}}) AS dq_batch (dq_rows)
message: "the number of rows is not {{#min}}at least {{min}}{{#max}} and {{/max}}{{/min}}{{#max}}at most {{max}}{{/max}}"
examples:
  - params: {min: 2, max: 3}
    rows: [{id: 1}]
    outcome: held
  - params: {min: 2, max: 2}
    rows: [{id: 1}, {id: null}]
    outcome: passed
  - params: {max: 1}
    rows: [{id: 1}, {id: 2}]
    outcome: held
  - params: {max: 1, where: id > 1}
    rows: [{id: 1}, {id: 2}]
    outcome: passed
