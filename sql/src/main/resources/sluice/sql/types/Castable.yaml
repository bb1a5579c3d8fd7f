dq_rule_type: Castable
kind: row
dimension: validity
description: >-
  The value's text is valid input for a PostgreSQL type or domain, length and precision included. Words that
  PostgreSQL takes for numbers and dates, such as `NaN` and `yesterday`, fail, and so do `1_000` and `0x1F`.
parameters:
  column: {type: column, description: The column to check.}
  type: {type: text, description: "As in SQL, such as `integer`, `numeric(8,2)` or `varchar(20)`."}
  allow_special: {type: boolean, default: false, description: Whether to accept all that PostgreSQL does.}
template: |
  (({{type}}::regtype = ANY ('{json,jsonb}'::regtype[]) AND dq.nests_too_deeply({{column.text}}))
    OR NOT dq.can_cast({{column.text}}, {{type}})
    {{^allow_special}}
      OR CASE WHEN {{type}}::regtype = ANY ('{int2,int4,int8,numeric,float4,float8}'::regtype[])
              THEN {{column.text}} ~ '[_A-DF-Za-df-z]'
              WHEN {{type}}::regtype = ANY ('{date,time,timetz,timestamp,timestamptz,interval}'::regtype[])
              THEN {{column.text}} ~* 'now|today|tomorrow|yesterday|epoch|infinity|allballs' END
    {{/allow_special}})
  AND {{column.present}}
  -- The server reads this cast with the statement, so an unknown type is a mistake before any row is read.
  AND {{type}}::regtype IS NOT NULL
message: "{{column}} is not a valid {{type}}"
examples:
  - params: {column: quantity, type: smallint}
    pass: [{quantity: "12"}, {quantity: " -7 "}, {quantity: null}, {quantity: ""}]
    fail: [{quantity: two}, {quantity: "1.5"}, {quantity: "40000"}, {quantity: "1_000"}]
  - params: {column: price, type: "numeric(5,2)"}
    pass: [{price: "999.99"}, {price: "1e2"}]
    fail: [{price: "1000"}, {price: "NaN"}, {price: "0x1F"}]
  - params: {column: due, type: date}
    pass: [{due: "2024-02-29"}, {due: "5 Nov 2024"}]
    fail: [{due: "2023-02-30"}, {due: Yesterday}, {due: infinity}]
  - params: {column: reading, type: double precision, allow_special: true}
    pass: [{reading: "NaN"}, {reading: "-Infinity"}]
    fail: [{reading: high}]
  - params: {column: code, type: varchar(3)}
    pass: [{code: 123}, {code: null}]
    fail: [{code: 1234}]
