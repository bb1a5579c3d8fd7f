dq_rule_type: Date_Order
kind: row
dimension: consistency
description: >-
  The dates in several columns never go backwards. Missing ones are stepped over, and a value that is not a date
  fails.
parameters:
  columns: {type: columns, description: "Two or more, the earliest first."}
  strict: {type: boolean, default: false, description: Whether equal dates fail too.}
  as: {type: reading, default: timestamp, description: "How they are read. `date` ignores the time of day."}
  date_format: {type: date_format, optional: true, description: "How a text column spells dates, if not as ISO."}
template: |
  {{#strict}}{{columns.out_of_strict_order}}{{/strict}}{{^strict}}{{columns.out_of_order}}{{/strict}}
message: "{{columns}} are not in order"
examples:
  - params: {columns: [ordered, shipped, delivered]}
    pass:
      - {ordered: "2024-03-01", shipped: "2024-03-01", delivered: "2024-03-04"}
      - {ordered: "2024-03-01", shipped: null, delivered: null}
    fail:
      - {ordered: "2024-03-02", shipped: "2024-03-01", delivered: null}
      - {ordered: "2024-03-05", shipped: null, delivered: "2024-03-04"}
      - {ordered: "2024-03-01", shipped: soon, delivered: null}
  - params: {columns: [first, second, third], strict: true}
    pass:
      - {first: null, second: "", third: null}
      - {first: null, second: "2024-03-01 10:00", third: "2024-03-01 10:01"}
    fail:
      - {first: "2024-03-01", second: null, third: "2024-03-01"}
      - {first: x, second: null, third: null}
      - {first: null, second: x, third: null}
      - {first: null, second: null, third: x}
      - {first: x, second: null, third: "2024-03-01"}
  - params: {columns: [ordered, shipped], as: date}
    types: {ordered: timestamp, shipped: date}
    pass: [{ordered: "2024-03-01 10:00", shipped: "2024-03-01"}]
    fail: [{ordered: "2024-03-02 00:00", shipped: "2024-03-01"}]
