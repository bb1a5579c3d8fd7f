dq_rule_type: Null_Rate_Anomaly
kind: batch
dimension: completeness
description: >-
  The share of rows in which a column is missing is usual for the job and the weekday, judged as `Volume_Anomaly` judges
  a count. The history starts when the rule does, and again if its `column` or `where` changes.
parameters:
  column: {type: column, description: The column to watch.}
  direction: {type: choice, options: [both, up, down], default: up, description: Which way a change must go to count.}
  threshold: {type: number, default: 4, description: "How many deviations from the median are allowed. A deviation is the scaled MAD, or sampling noise if that is more."}
  min_change_points: {type: number, default: 2, description: A change of up to this many percentage points always passes.}
  by_weekday: {type: boolean, default: true, description: Whether only batches of the same weekday are compared. Turn it off for a monthly job.}
  min_history: {type: integer, default: 4, description: "With fewer such batches, the outcome is `not_enough_history`."}
  max_history: {type: integer, default: 12, description: How many of the latest such batches are used.}
template: |
  SELECT dq_verdict.*
  FROM (SELECT count(*) FROM {{rows}} WHERE {{column.missing}}) AS dq_batch (dq_missing),
       dq.judge_by_history({{job}}, {{run_id}}, {{run_date}}, 'missing ' || {{column.name}} || {{where_clause}}, dq_missing, {{row_count}},
                           {{direction}}, {{threshold}}, {{min_change_points}}, {{by_weekday}}, {{min_history}}, {{max_history}}) AS dq_verdict
message: "the share of rows with no {{column}} is unusual for this job"
examples:
  - params: {column: email}
    history: [{days_ago: [7, 14, 21, 28], observed: {measure: missing email, value: 1.5}}]
    rows: [{email: null}, {email: ""}, {email: " "}, {email: null}, {email: null}, {email: a@example.com}]
    outcome: held
  - params: {column: email}
    history: [{days_ago: [7, 14, 21, 28], observed: {measure: missing email, value: 80}}]
    rows: [{email: null}, {email: ""}, {email: " "}, {email: null}, {email: null}, {email: a@example.com}]
    outcome: passed
  - params: {column: email}
    history: [{days_ago: [7, 14, 21, 28], observed: {measure: missing email, value: 0}}]
    rows: [{email: null}, {email: a@example.com}]
    outcome: passed
  - params: {column: phone}
    rows: [{phone: null}]
    outcome: not_enough_history
