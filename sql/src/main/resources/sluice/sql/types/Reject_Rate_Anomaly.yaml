dq_rule_type: Reject_Rate_Anomaly
kind: batch
dimension: validity
description: >-
  The share of rows that are rejected, duplicates included, is usual for the job and the weekday, judged as
  `Volume_Anomaly` judges a count.
parameters:
  direction: {type: choice, options: [both, up, down], default: up, description: Which way a change must go to count.}
  threshold: {type: number, default: 4, description: "How many deviations from the median are allowed. A deviation is the scaled MAD, or sampling noise if that is more."}
  min_change_points: {type: number, default: 2, description: A change of up to this many percentage points always passes.}
  by_weekday: {type: boolean, default: true, description: Whether only batches of the same weekday are compared. Turn it off for a monthly job.}
  min_history: {type: integer, default: 4, description: "With fewer such batches, the outcome is `not_enough_history`."}
  max_history: {type: integer, default: 12, description: How many of the latest such batches are used.}
template: |
  SELECT dq_verdict.*
  FROM (SELECT CASE WHEN {{where_clause}} = '' THEN {{rows_rejected}}
                    ELSE (SELECT count(dq_rule_id) FROM {{rows}}) END) AS dq_batch (dq_rejected),
       dq.judge_by_history({{job}}, {{run_id}}, {{run_date}}, 'rejected' || {{where_clause}}, dq_rejected, {{row_count}},
                           {{direction}}, {{threshold}}, {{min_change_points}}, {{by_weekday}}, {{min_history}}, {{max_history}}) AS dq_verdict
message: the share of rejected rows is unusual for this job
examples:
  - rejected_if: quantity < 1
    history: [{days_ago: [7, 14, 21, 28], rows_read: 1000, rows_rejected: 10}]
    rows: [{quantity: 0}, {quantity: 0}, {quantity: 0}, {quantity: 0}, {quantity: 0}, {quantity: 1}]
    outcome: held
  - rejected_if: quantity < 1
    history: [{days_ago: [7, 14, 21, 28], rows_read: 1000, rows_rejected: 800}]
    rows: [{quantity: 0}, {quantity: 0}, {quantity: 0}, {quantity: 0}, {quantity: 0}, {quantity: 1}]
    outcome: passed
  - params: {where: quantity >= 0}
    rejected_if: quantity < 1
    history: [{days_ago: [7, 14, 21, 28], observed: {measure: rejected where quantity >= 0, value: 0}}]
    rows: [{quantity: -1}, {quantity: -1}, {quantity: -1}, {quantity: -1}, {quantity: -1}, {quantity: 1}]
    outcome: passed
  - rows: [{quantity: 1}]
    outcome: not_enough_history
