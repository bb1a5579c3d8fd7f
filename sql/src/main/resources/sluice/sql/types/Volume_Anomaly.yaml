dq_rule_type: Volume_Anomaly
kind: batch
dimension: completeness
description: >-
  The number of rows is usual for the job and the weekday. The baseline is the batches it published for earlier run
  dates, each once however often it was run. With `where`, the history starts when the rule does. Held runs are not
  history, so after a lasting change use severity `warn` until the baseline has caught up.
parameters:
  direction: {type: choice, options: [both, up, down], default: both, description: Which way a change must go to count.}
  threshold: {type: number, default: 4, description: "How many deviations from the median are allowed. A deviation is the scaled MAD, or sampling noise if that is more."}
  min_change_percent: {type: number, default: 25, description: A change of up to this share of the usual count always passes.}
  by_weekday: {type: boolean, default: true, description: Whether only batches of the same weekday are compared. Turn it off for a monthly job.}
  min_history: {type: integer, default: 4, description: "With fewer such batches, the outcome is `not_enough_history`."}
  max_history: {type: integer, default: 12, description: How many of the latest such batches are used.}
template: |
  SELECT dq_verdict.*
  FROM dq.judge_by_history({{job}}, {{run_id}}, {{run_date}}, 'rows' || {{where_clause}}, {{row_count}}, NULL,
                           {{direction}}, {{threshold}}, {{min_change_percent}}, {{by_weekday}}, {{min_history}}, {{max_history}}) AS dq_verdict
message: the number of rows is unusual for this job
examples:
  - history: [{days_ago: [7, 14, 21, 28], rows_read: 1000}]
    rows: [{id: 1}, {id: 2}]
    outcome: held
  - history: [{days_ago: [7, 14, 21, 28], rows_read: 3}, {days_ago: [1, 2, 3, 4, 5, 6, 8, 9], rows_read: 1000}]
    rows: [{id: 1}, {id: 2}]
    outcome: passed
  - params: {direction: up}
    history: [{days_ago: [7, 14, 21, 28], rows_read: 1000}]
    rows: [{id: 1}]
    outcome: passed
  - history: [{days_ago: [1, 2, 3, 7], rows_read: 1000}]
    rows: [{id: 1}]
    outcome: not_enough_history
  - params: {by_weekday: false}
    history: [{days_ago: [1, 2, 3, 7], rows_read: 1000}]
    rows: [{id: 1}]
    outcome: held
