dq_rule_type: Aggregate_Bounds
kind: batch
dimension: accuracy
description: >-
  An aggregate of a column lies between two inclusive bounds. Missing values are left out, and so are those that are not
  numbers, except from the counts. With no value left, a sum or count is zero and any other aggregate passes.
parameters:
  column: {type: column, description: The column to aggregate.}
  aggregate:
    type: choice
    options: [sum, avg, min, max, median, stddev, count, count_distinct]
    description: "What to work out. A `min`, `max` or `median` is a row's value, so the results do not record it."
  min: {type: number, any_of: bounds, description: The lowest result allowed.}
  max: {type: number, any_of: bounds, description: The highest result allowed.}
template: |
  SELECT (false {{#min}}OR dq_result < {{min}}{{/min}} {{#max}}OR dq_result > {{max}}{{/max}}) IS TRUE,
         dq_shown AS observed, 'it is ' || dq_shown AS detail
  FROM (
    {{#aggregate.sum}}SELECT coalesce(sum({{column.number}}), 0) FROM {{rows}}{{/aggregate.sum}}
    {{#aggregate.avg}}SELECT avg({{column.number}}) FROM {{rows}}{{/aggregate.avg}}
    {{#aggregate.min}}SELECT min({{column.number}}) FROM {{rows}}{{/aggregate.min}}
    {{#aggregate.max}}SELECT max({{column.number}}) FROM {{rows}}{{/aggregate.max}}
    {{#aggregate.stddev}}SELECT stddev_samp({{column.number}}) FROM {{rows}}{{/aggregate.stddev}}
    {{#aggregate.median}}SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY dq.as_float(dq_number))
                         FROM (SELECT {{column.number}} FROM {{rows}} OFFSET 0) AS dq_numbers (dq_number){{/aggregate.median}}
    {{#aggregate.count}}SELECT count(*) FROM {{rows}} WHERE {{column.present}}{{/aggregate.count}}
    {{#aggregate.count_distinct}}SELECT count(*) FROM (SELECT DISTINCT {{column.key}} FROM {{rows}} WHERE {{column.present}}) AS dq_values{{/aggregate.count_distinct}}
  ) AS dq_batch (dq_result),
  LATERAL (SELECT CASE WHEN {{aggregate}} NOT IN ('min', 'max', 'median') THEN trim_scale(round(dq_result::numeric, 9)) END) AS dq_figure (dq_shown)
message: "the {{aggregate}} of {{column}} is not {{#min}}at least {{min}}{{#max}} and {{/max}}{{/min}}{{#max}}at most {{max}}{{/max}}"
examples:
  - params: {column: amount, aggregate: avg, min: 10, max: 100}
    rows: [{amount: "50"}, {amount: "5000"}, {amount: null}]
    outcome: held
  - params: {column: amount, aggregate: sum, min: 12, max: 12}
    rows: [{amount: "1"}, {amount: "1"}, {amount: "2"}, {amount: "8"}, {amount: abc}, {amount: ""}]
    outcome: passed
  - params: {column: amount, aggregate: avg, min: 3, max: 3}
    rows: [{amount: "1"}, {amount: "1"}, {amount: "2"}, {amount: "8"}, {amount: abc}, {amount: ""}]
    outcome: passed
  - params: {column: amount, aggregate: min, min: 1, max: 1}
    rows: [{amount: "1"}, {amount: "1"}, {amount: "2"}, {amount: "8"}, {amount: abc}, {amount: ""}]
    outcome: passed
  - params: {column: amount, aggregate: max, min: 8, max: 8}
    rows: [{amount: "1"}, {amount: "1"}, {amount: "2"}, {amount: "8"}, {amount: abc}, {amount: ""}]
    outcome: passed
  - params: {column: amount, aggregate: median, min: 1.5, max: 1.5}
    rows: [{amount: "1"}, {amount: "1"}, {amount: "2"}, {amount: "8"}, {amount: abc}, {amount: ""}]
    outcome: passed
  - params: {column: amount, aggregate: count, min: 5, max: 5}
    rows: [{amount: "1"}, {amount: "1"}, {amount: "2"}, {amount: "8"}, {amount: abc}, {amount: ""}]
    outcome: passed
  - params: {column: amount, aggregate: count_distinct, min: 4, max: 4}
    rows: [{amount: "1"}, {amount: "1"}, {amount: "2"}, {amount: "8"}, {amount: abc}, {amount: ""}]
    outcome: passed
  - params: {column: amount, aggregate: stddev, max: 0.99}
    rows: [{amount: 1}, {amount: 2}, {amount: 3}]
    outcome: held
  - params: {column: amount, aggregate: sum, min: 1}
    rows: [{amount: null}]
    outcome: held
  - params: {column: amount, aggregate: avg, min: 1}
    rows: [{amount: null}]
    outcome: passed
