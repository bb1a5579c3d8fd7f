dq_rule_type: Compare_Columns
kind: row
dimension: consistency
description: >-
  One column compares with another in a given way. A value that cannot be read as `as` says fails. Otherwise a row
  with either value missing passes.
parameters:
  column: {type: column, description: The left side.}
  operator: {type: choice, options: ["=", "<>", "<", "<=", ">", ">="], description: What must hold.}
  other_column: {type: column, description: The right side.}
  # No default, since as text 9 is greater than 10.
  as: {type: reading, description: How both are read. Text is compared byte by byte.}
  date_format: {type: date_format, optional: true, description: "How a text column spells dates, if not as ISO."}
template: |
  ({{column.comparable}}{{#as.text}} COLLATE "C"{{/as.text}} {{operator.sql}}
   {{other_column.comparable}}{{#as.text}} COLLATE "C"{{/as.text}}) IS NOT TRUE
  AND (({{column.present}} AND {{other_column.present}}) OR {{column.unreadable}} OR {{other_column.unreadable}})
message: "{{column}} is not {{operator}} {{other_column}}"
examples:
  - params: {column: discount, operator: "<=", other_column: price, as: number}
    pass: [{discount: "9", price: "10"}, {discount: "10.0", price: "10"}, {discount: null, price: "10"}]
    fail: [{discount: "10", price: "9"}, {discount: half, price: "10"}]
  - params: {column: discount, operator: "<", other_column: price, as: number}
    pass: [{discount: "1", price: 2.5}, {discount: "", price: 2.5}, {discount: "1", price: null}]
    fail: [{discount: "NaN", price: 2.5}, {discount: half, price: null}, {discount: "2.50", price: 2.5}]
  - params: {column: due, operator: ">", other_column: sent, as: date, date_format: DD/MM/YYYY}
    types: {sent: date}
    pass: [{due: "01/03/2024", sent: "2024-02-29"}]
    fail: [{due: "29/02/2024", sent: "2024-02-29"}, {due: "30/02/2024", sent: "2024-01-01"}]
  - params: {column: left_at, operator: ">=", other_column: came_at, as: timestamp}
    pass: [{left_at: "2024-03-01T09:30Z", came_at: "2024-03-01T10:00+01"}]
    fail: [{left_at: "2024-03-01 09:00", came_at: "2024-03-01 10:00"}, {left_at: null, came_at: now}]
  - params: {column: payer, operator: "<>", other_column: payee, as: text}
    types: {payer: text COLLATE "POSIX", payee: varchar(9) COLLATE "C"}
    pass: [{payer: "7", payee: "007"}, {payer: "", payee: ""}]
    fail: [{payer: "7", payee: "7"}]
