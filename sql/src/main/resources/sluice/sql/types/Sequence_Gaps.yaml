dq_rule_type: Sequence_Gaps
kind: set
dimension: completeness
description: >-
  A sequence skips no number. The rows that come after a gap fail, and so does a value that is not a number. A repeated
  number is not a gap.
parameters:
  column: {type: column, description: The sequence number.}
  keys: {type: columns, optional: true, description: "Each key has a sequence of its own. By default, there is one."}
  step: {type: number, default: 1, description: The furthest that a number may be from the one before.}
  first: {type: number, optional: true, description: A sequence that starts above this has a gap at its start.}
template: |
  SELECT {{row}}
  FROM (SELECT {{row}}, dq_number,
               max(dq_number) OVER ({{#keys}}{{#last}}PARTITION BY {{keys.partition}}{{/last}}{{/keys}}
                                    ORDER BY dq_number GROUPS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS dq_previous
        FROM (SELECT {{stage}}.*, {{column.number}} AS dq_number
              FROM {{rows}} WHERE {{column.present}} {{#keys}}AND {{present}} {{/keys}}) AS {{stage}}) AS {{stage}}
  WHERE dq_number IS NULL OR dq_number > {{#first}}coalesce({{/first}}dq_previous + {{step}}::numeric{{#first}}, {{first}}){{/first}}
message: "{{column}} is not a number, or comes after a gap{{#keys}}{{#last}} within its {{keys}}{{/last}}{{/keys}}"
examples:
  - params: {column: invoice}
    pass: [{invoice: "8"}, {invoice: "9"}, {invoice: "10"}, {invoice: "10"}, {invoice: "13"}, {invoice: null}]
    fail: [{invoice: "12"}, {invoice: "12"}, {invoice: x}]
  - params: {column: line, keys: [order_id], step: 10, first: 10}
    pass: [{order_id: A, line: 10}, {order_id: A, line: 20}, {order_id: B, line: 30}, {order_id: "", line: 70}]
    fail: [{order_id: A, line: 40}, {order_id: B, line: 20}]
  - params: {column: id}
    pass: [{id: -9223372036854775808}, {id: 9223372036854775807}]
    fail: [{id: 9223372036854775806}]
