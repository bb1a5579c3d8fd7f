dq_rule_type: Range
kind: row
dimension: validity
description: >-
  The value lies between two inclusive bounds. Numeric bounds compare as numbers and ISO dates as dates, on a text
  column too, and a value that is not one fails.
parameters:
  column: {type: column, description: The column to check.}
  min: {type: bound, any_of: bounds, description: The lowest value allowed.}
  max: {type: bound, any_of: bounds, description: The highest value allowed.}
  date_format: {type: date_format, optional: true, description: "How a text column spells dates, if not as ISO."}
template: |
  {{column.present}} AND ({{column.comparable}}
    {{#min}}{{#max}}BETWEEN {{min}} AND {{max}}{{/max}}{{^max}}>= {{min}}{{/max}}{{/min}}{{^min}}<= {{max}}{{/min}}
  ) IS NOT TRUE
message: "{{column}} is not {{#min}}at least {{min}}{{#max}} and {{/max}}{{/min}}{{#max}}at most {{max}}{{/max}}"
examples:
  - params: {column: amount, min: -1500, max: 15000}
    pass: [{amount: "900"}, {amount: "-1500"}, {amount: "1.5e4"}, {amount: null}]
    fail: [{amount: "15000.01"}, {amount: abc}, {amount: NaN}]
  - params: {column: ordered, min: "2020-01-01"}
    pass: [{ordered: "2020-01-01"}, {ordered: "2024-02-29 10:00"}]
    fail: [{ordered: "2019-12-31"}, {ordered: "2023-02-30"}, {ordered: soon}]
