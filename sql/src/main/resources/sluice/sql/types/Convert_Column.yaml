dq_rule_type: Convert_Column
kind: shape
dimension: validity
description: >-
  Converts a column to a type. A value that cannot be converted breaks the rule, and blank text becomes NULL. Text is never
  cut to fit and a fraction never becomes an integer, but a number is rounded to the type's scale. With no `date_format`, a date
  must start with its year.
parameters:
  column: {type: column, description: The column to convert.}
  to: {type: text, description: "A PostgreSQL type, such as `integer`, `numeric(10,2)` or `date`."}
  into: {type: text, optional: true, description: "The output column, if not the same."}
  date_format: {type: date_format, optional: true, description: "How the text spells a date or time, or how to spell one as text."}
  decimal_separator: {type: text, optional: true, description: "`.` or `,`."}
  group_separator: {type: text, optional: true, description: "What stands between thousands: `.`, `,`, `'`, `_` or a space."}
message: "{{column}} cannot be converted to {{to}}"
examples:
  - params: {column: sent, to: "numeric(8,2)", into: amount, decimal_separator: ",", group_separator: "."}
    pass: [{sent: "1.234,5"}, {sent: "-,75"}, {sent: ""}, {sent: null}]
    gives: [{amount: "1234.50"}, {amount: "-0.75"}, {amount: null}, {amount: null}]
    fail: [{sent: "1.5"}, {sent: "0.125"}, {sent: "12.345.678,9"}, {sent: ","}]
  - params: {column: sent, to: integer, into: amount}
    pass: [{sent: " 12"}, {sent: " "}]
    gives: [{amount: 12}, {amount: null}]
    fail: [{sent: "1.5"}, {sent: "99999999999"}, {sent: two}]
  - params: {column: sent, to: integer, into: amount, group_separator: " "}
    pass: [{sent: "1 200.00"}, {sent: "1\u00a0200"}]
    gives: [{amount: 1200}, {amount: 1200}]
    fail: [{sent: "1 200.5"}]
  - params: {column: sent, to: date, into: day, date_format: DD/MM/YYYY}
    pass: [{sent: 29/02/2024}]
    gives: [{day: "2024-02-29"}]
    fail: [{sent: 29/02/2023}, {sent: "2024-02-29"}]
  - params: {column: sent, to: timestamp, into: moment, date_format: "DD.MM.YYYY HH24:MI"}
    pass: [{sent: "31.03.2024 02:30"}]
    gives: [{moment: "2024-03-31 02:30:00"}]
    fail: [{sent: "31.03.2024 25:30"}]
  - params: {column: sent, to: "varchar(8)", into: day, date_format: YYYYMMDD}
    types: {sent: date}
    pass: [{sent: "2024-02-29"}]
    gives: [{day: "20240229"}]
  - params: {column: sent, to: "varchar(2)", into: code}
    pass: [{sent: GB}]
    fail: [{sent: GBR}]
  - params: {column: sent, to: date}
    pass: [{sent: "2024-02-01"}]
    fail: [{sent: today}, {sent: 01/02/2024}]
  - params: {column: sent, to: numeric}
    pass: [{sent: "1e3"}]
    fail: [{sent: NaN}, {sent: -Infinity}]
