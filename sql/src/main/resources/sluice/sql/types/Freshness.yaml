dq_rule_type: Freshness
kind: batch
dimension: timeliness
description: >-
  The newest row is recent. Age is measured back from the start of `run_date`, so a late or repeated run gives the same
  verdict. Values that are not dates are ignored, as are those after the day that follows, so that one mistyped year
  cannot make a stale batch fresh. A batch with no date left is not fresh.
parameters:
  column: {type: column, description: A date or time that new rows carry.}
  max_age: {type: interval, description: "How old the newest may be. `1 day` accepts any time yesterday."}
  as_of: {type: choice, options: [run_date, now], default: run_date, description: "`now` measures from the clock, for jobs that run many times a day."}
  date_format: {type: date_format, optional: true, description: "How text columns spell dates, if not as ISO."}
# The plain maximum can use an index and converts no row. Only a value from the future calls for the second scan.
template: |
  WITH dq_clock (dq_now) AS NOT MATERIALIZED (
    SELECT {{#as_of.now}}now(){{/as_of.now}}{{#as_of.run_date}}{{run_date}}::timestamptz{{/as_of.run_date}}
  ), dq_times (dq_time) AS NOT MATERIALIZED (
    SELECT {{#column.is_time}}{{column}}{{/column.is_time}}{{^column.is_time}}{{column.timestamp}}{{/column.is_time}} FROM {{rows}}
  )
  SELECT (dq_newest >= dq_now - {{max_age}}) IS NOT TRUE,
         jsonb_build_object('age_hours', dq_hours) AS observed,
         coalesce('it is ' || dq_hours || ' hours old', 'there is none up to the run date') AS detail
  FROM dq_clock,
       LATERAL (SELECT nullif(CASE WHEN dq_latest >= dq_now::date + 2
                                   THEN (SELECT max(dq_time) FROM dq_times WHERE dq_time < dq_now::date + 2)
                                   ELSE dq_latest END, '-infinity')
                FROM (SELECT max(dq_time) FROM dq_times) AS dq_all (dq_latest) OFFSET 0) AS dq_batch (dq_newest),
       LATERAL (SELECT trim_scale(round(extract(epoch FROM dq_now - dq_newest) / 3600, 1))) AS dq_age (dq_hours)
message: "the newest {{column}} is more than {{max_age}} old"
examples:
  - params: {column: ordered, max_age: 1 day}
    run_date: "2024-03-15"
    rows: [{ordered: "2024-03-13 23:59"}, {ordered: "2042-03-14"}, {ordered: today}, {ordered: null}]
    outcome: held
  - params: {column: ordered, max_age: 1 day}
    run_date: "2024-03-15"
    rows: [{ordered: "2020-01-01"}, {ordered: "2024-03-14"}, {ordered: today}]
    outcome: passed
  - params: {column: ordered, max_age: 6 hours}
    types: {ordered: timestamp}
    rows: [{ordered: "2024-03-14 18:00"}, {ordered: infinity}]
    outcome: passed
  - params: {column: ordered, max_age: 1 day}
    types: {ordered: date}
    rows: [{ordered: null}, {ordered: -infinity}]
    outcome: held
  - params: {column: ordered, max_age: 1 day, as_of: now}
    rows: [{ordered: "2024-03-15"}]
    outcome: held
  - params: {column: ordered, max_age: 1 day, date_format: DD/MM/YYYY}
    rows: [{ordered: 15/03/2024}]
    outcome: passed
