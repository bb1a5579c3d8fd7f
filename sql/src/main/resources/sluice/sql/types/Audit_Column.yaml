dq_rule_type: Audit_Column
kind: shape
description: Adds a column that says which run a row came through. For a released row, that is the replay.
parameters:
  column: {type: text, description: The output column.}
  value: {type: choice, options: [run_id, run_date, started_at, started_by, job, job_version, stage_table, database], description: What it holds.}
message: "puts {{value}} in {{column}}"
examples:
  - params: {column: loaded_on, value: run_date}
    pass: [{id: A}, {id: null}]
    gives: [{loaded_on: "2024-03-15"}, {loaded_on: "2024-03-15"}]
