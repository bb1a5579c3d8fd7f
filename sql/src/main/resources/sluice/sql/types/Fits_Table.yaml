dq_rule_type: Fits_Table
kind: fit
dimension: validity
description: >-
  The row could be inserted into another table: its types and lengths, `NOT NULL`, `CHECK` constraints and foreign keys.
  `dq_error` names each column that does not fit. Blank text counts as NULL in a column that is not text.
parameters:
  table: {type: table, description: The table that the rows are meant for.}
  columns: {type: json, optional: true, description: "`{\"target_column\": \"stage_column\"}`, or a list of shared names. By default, all shared names."}
message: does not fit {{table}}
examples:
  - params: {table: sales}
    setup: CREATE TEMP TABLE sales (id int NOT NULL, code varchar(3), price numeric(5,2) CHECK (price >= 0), sold date)
    pass: [{id: "1", code: abc, price: "9.50", sold: "2024-02-29"}, {id: " 2", code: null, price: "", sold: null}]
    fail:
      - {id: ""}
      - {id: "1.5"}
      - {id: "3", code: abcd}
      - {id: "4", price: "1000"}
      - {id: "5", price: "-1"}
      - {id: "6", sold: "2023-02-29"}
      - {id: "7", sold: "yesterday "}
  - params: {table: sales, columns: {id: number}}
    setup: CREATE TEMP TABLE sales (id smallint)
    pass: [{number: 2.00}]
    fail: [{number: 2.5}, {number: 40000}]
