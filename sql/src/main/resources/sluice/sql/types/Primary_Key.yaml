dq_rule_type: Primary_Key
kind: set
dimension: uniqueness
description: >-
  The key is complete and appears once. Every row of a repeated key fails; to keep one of them, use `De_Dupe_Check`.
parameters:
  columns: {type: columns, description: The key.}
template: |
  SELECT {{row}}
  FROM (SELECT {{row}}, {{columns.any_missing}} OR count(*) OVER (PARTITION BY {{columns.partition}}) > 1 AS dq_bad
        FROM {{rows}}) AS {{stage}}
  WHERE dq_bad
message: "{{columns}} is missing or repeated"
examples:
  - params: {columns: [order_id, line]}
    pass: [{order_id: A, line: 1}, {order_id: A, line: 2}]
    fail: [{order_id: B, line: 1}, {order_id: B, line: 1}, {order_id: C, line: null}, {order_id: " ", line: 1}]
  - params: {columns: [first, second], blank_is_null: false}
    pass: [{first: a, second: bc}, {first: ab, second: c}, {first: "", second: c}]
    fail: [{first: null, second: c}]
  - params: {columns: [amount], where: kind = 'sale'}
    types: {amount: numeric}
    pass: [{amount: "1", kind: refund}, {amount: "2", kind: sale}, {amount: "2", kind: refund}]
    fail: [{amount: "1.0", kind: sale}, {amount: "1.00", kind: sale}]
  - params: {columns: [body]}
    types: {body: json}
    pass: [{body: "[1]"}]
    fail: [{body: "[2]"}, {body: "[2]"}]
