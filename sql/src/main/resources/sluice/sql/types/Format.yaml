dq_rule_type: Format
kind: row
dimension: validity
description: The value's text has a given form.
parameters:
  column: {type: column, description: The column to check.}
  pattern: {type: pattern, one_of: form, description: A regular expression that the whole value must match.}
  date_format: {type: date_format, one_of: form, description: "The value must be a real date written exactly so, such as `DD/MM/YYYY`."}
  as:
    type: choice
    one_of: form
    options: [integer, decimal, boolean, date, timestamp, email, uuid]
    description: A named form.
template: |
  {{#pattern}}{{column.text}} !~ {{pattern.whole}}{{/pattern}}
  {{#date_format}}{{column.text}} !~ {{date_format.pattern}}{{/date_format}}
  {{#as.integer}}{{column.text}} !~ '^[-+]?[0-9]+$'{{/as.integer}}
  {{#as.decimal}}{{column.text}} !~ '^[-+]?(?:[0-9]+(?:[.][0-9]+)?|[.][0-9]+)$'{{/as.decimal}}
  {{#as.boolean}}lower({{column.text}}) NOT IN ('true', 'false', 't', 'f', 'yes', 'no', 'y', 'n', '1', '0'){{/as.boolean}}
  {{#as.date}}({{column.date}} IS NULL OR length({{column.text}}) <> 10){{/as.date}}
  {{#as.timestamp}}{{column.timestamp}} IS NULL{{/as.timestamp}}
  {{#as.email}}{{column.text}} !~ '^[^][@\s.,;:<>()"\\]+(?:[.][^][@\s.,;:<>()"\\]+)*@(?:[[:alnum:]](?:[-[:alnum:]]*[[:alnum:]])?[.])+[[:alpha:]][-[:alnum:]]*[[:alnum:]]$'{{/as.email}}
  {{#as.uuid}}{{column.text}} !~ '^[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$'{{/as.uuid}}
  AND {{column.present}}
message: "{{column}} {{#pattern}}does not match {{pattern}}{{/pattern}}{{#date_format}}is not a date written {{date_format}}{{/date_format}}{{#as}}is not a valid {{as}}{{/as}}"
examples:
  - params: {column: sku, pattern: "SKU-[0-9]{5}"}
    pass: [{sku: SKU-00042}, {sku: null}, {sku: ""}]
    fail: [{sku: SKU-42}, {sku: "SKU-00042\n"}, {sku: xSKU-00042}]
  - params: {column: ordered, date_format: YYYY-MM-DD}
    pass: [{ordered: "2024-02-29"}, {ordered: "2000-02-29"}]
    fail: [{ordered: "2023-02-30"}, {ordered: "2023-00-10"}, {ordered: 2023/01/05}, {ordered: 2023-01-05x}, {ordered: "1900-02-29"}]
  - params: {column: quantity, as: integer}
    pass: [{quantity: "-12"}]
    fail: [{quantity: "1.5"}, {quantity: "1_000"}, {quantity: two}]
  - params: {column: price, as: decimal}
    pass: [{price: "12.50"}, {price: "3"}]
    fail: [{price: "12,50"}, {price: NaN}]
  - params: {column: paid, as: boolean}
    pass: [{paid: "TRUE"}, {paid: "n"}]
    fail: [{paid: maybe}]
  - params: {column: day, as: date}
    pass: [{day: "2024-02-29"}]
    fail: [{day: yesterday}, {day: "2024-02-29 10:00"}]
  - params: {column: seen, as: timestamp}
    pass: [{seen: "2024-02-29T10:00:00Z"}, {seen: "2024-02-29 10:00"}]
    fail: [{seen: "2024-02-29 25:00"}]
  - params: {column: email, as: email}
    pass: [{email: "o'brien+orders@mail.example.com"}]
    fail: [{email: buyer at example.com}, {email: a..b@example.com}, {email: a@example}, {email: a@-example.com}]
  - params: {column: id, as: uuid}
    pass: [{id: 123e4567-e89b-12d3-A456-426614174000}]
    fail: [{id: 123e4567-e89b-12d3-a456}]
