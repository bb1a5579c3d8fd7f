dq_rule_type: Not_In_Future
kind: row
dimension: timeliness
description: >-
  The date is not after `run_date`, so a repeat of the run gives the same result. The time of day is ignored, and a
  value that is not a date fails.
parameters:
  column: {type: column, description: The column to check.}
  grace_days: {type: integer, default: 0, min: 0, description: "Days allowed after `run_date`, as for a source in a later time zone."}
  date_format: {type: date_format, optional: true, description: "How a text column spells dates, if not as ISO."}
template: |
  ({{column.date}} <= {{run_date}} + {{grace_days}}::integer) IS NOT TRUE AND {{column.present}}
message: "{{column}} is in the future, or not a date"
examples:
  - params: {column: ordered}
    pass: [{ordered: "2024-03-15"}, {ordered: "2024-03-15 23:59"}, {ordered: null}]
    fail: [{ordered: "2024-03-16"}, {ordered: "2023-02-30"}, {ordered: yesterday}]
  - params: {column: ordered, grace_days: 1, date_format: DD.MM.YYYY}
    pass: [{ordered: "16.03.2024"}, {ordered: ""}]
    fail: [{ordered: "17.03.2024"}, {ordered: "2024-03-01"}]
  - params: {column: seen}
    types: {seen: timestamp}
    pass: [{seen: "2024-03-15 23:59:59"}, {seen: null}]
    fail: [{seen: "2024-03-16 00:00"}, {seen: infinity}]
