dq_rule_type: Sum_Of_Columns
kind: row
dimension: consistency
description: >-
  Some columns add up to another. A value that is not a number fails. Otherwise a row with a missing value passes.
parameters:
  columns: {type: columns, description: The columns to add.}
  minus: {type: columns, optional: true, description: The columns to subtract.}
  total: {type: column, description: The column that holds the result.}
  tolerance: {type: number, default: 0, min: 0, description: The largest difference allowed.}
  missing_as_zero: {type: boolean, default: false, description: Whether a missing value in `columns` or `minus` counts as 0.}
template: |
  (abs(-({{total.number}})::numeric
    {{#columns}}
      + {{#missing_as_zero}}CASE WHEN {{missing}} THEN 0 ELSE {{number}} END{{/missing_as_zero}}
        {{^missing_as_zero}}{{number}}{{/missing_as_zero}}
    {{/columns}}
    {{#minus}}
      - {{#missing_as_zero}}CASE WHEN {{missing}} THEN 0 ELSE {{number}} END{{/missing_as_zero}}
        {{^missing_as_zero}}{{number}}{{/missing_as_zero}}
    {{/minus}}
  ) <= {{tolerance}}) IS NOT TRUE
  AND (({{total.present}}
        {{^missing_as_zero}}AND {{columns.all_present}} {{#minus}}AND {{present}} {{/minus}}{{/missing_as_zero}})
    {{#columns}}OR ({{present}} AND {{number}} IS NULL) {{/columns}}
    {{#minus}}OR ({{present}} AND {{number}} IS NULL) {{/minus}}
    OR ({{total.present}} AND {{total.number}} IS NULL))
message: "{{total}} is not {{#columns}}{{.}}{{^last}} + {{/last}}{{/columns}}{{#minus}} - {{.}}{{/minus}}"
examples:
  - params: {columns: [net, tax], total: gross, tolerance: 0.01}
    pass: [{net: "10", tax: "1.90", gross: "11.91"}, {net: "10", tax: null, gross: "12"}]
    fail: [{net: "10", tax: "1.90", gross: "11.92"}, {net: ten, tax: "1.90", gross: "11.90"}]
  - params: {columns: [net], minus: [discount], total: due}
    pass:
      - {net: "10", discount: "1", due: "9"}
      - {net: "10", discount: "", due: "9"}
      - {net: "10", discount: "1", due: null}
    fail:
      - {net: "10", discount: "1", due: "11"}
      - {net: "10", discount: x, due: null}
      - {net: null, discount: "1", due: "NaN"}
  - params: {columns: [net, tax], minus: [discount], total: due, missing_as_zero: true}
    pass: [{net: "10", tax: null, discount: "", due: "10"}, {net: "10", tax: "2", discount: "1", due: null}]
    fail: [{net: "10", tax: null, discount: null, due: "12"}, {net: "10", tax: x, discount: null, due: "10"}]
  - params: {columns: [first, second], total: both}
    types: {first: integer, second: integer, both: integer}
    pass: [{first: 1, second: 2, both: 3}]
    fail: [{first: 2147483647, second: 2147483647, both: -2147483648}]
  - params: {columns: [first, second], total: both}
    types: {first: float8, second: float8, both: float8}
    pass: [{first: 0.1, second: 0.2, both: 0.3}]
    fail: [{first: Infinity, second: 1, both: Infinity}]
