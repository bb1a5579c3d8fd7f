dq_rule_type: Age
kind: row
dimension: timeliness
description: >-
  The time from the date to `run_date` lies between two inclusive bounds. The time of day is ignored, and a value that
  is not a date fails.
parameters:
  column: {type: column, description: The column to check.}
  min: {type: interval, any_of: bounds, description: "The least age, such as `18 years`. Without it, a date after `run_date` fails."}
  max: {type: interval, any_of: bounds, description: "The greatest age, such as `90 days`."}
  date_format: {type: date_format, optional: true, description: "How a text column spells dates, if not as ISO."}
template: |
  -- Unlike BETWEEN, a range reads the value once.
  ({{column.date}} <@ daterange(
    {{#max}}({{run_date}} - {{max}})::date{{/max}}{{^max}}NULL{{/max}},
    ({{run_date}}{{#min}} - {{min}}{{/min}})::date, '[]')
  ) IS NOT TRUE
  AND {{column.present}}
message: "{{column}} is not a date {{#min}}at least {{min}}{{#max}} and {{/max}}{{/min}}{{#max}}at most {{max}}{{/max}} ago"
examples:
  - params: {column: born, min: 18 years, max: 120 years}
    pass: [{born: "2006-03-15"}, {born: "1904-03-15"}, {born: null}]
    fail: [{born: "2006-03-16"}, {born: "1904-03-14"}, {born: unknown}]
  - params: {column: checked, max: 30 days}
    types: {checked: date}
    pass: [{checked: "2024-02-14"}, {checked: "2024-03-15"}, {checked: null}]
    fail: [{checked: "2024-02-13"}, {checked: "2024-03-16"}, {checked: "-infinity"}]
  - params: {column: opened, min: 1 month, date_format: MM/DD/YYYY}
    pass: [{opened: "02/15/2024"}, {opened: ""}]
    fail: [{opened: "02/16/2024"}, {opened: "02/30/2020"}]
