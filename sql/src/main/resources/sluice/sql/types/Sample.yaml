dq_rule_type: Sample
kind: shape
description: >-
  Copies a random sample of the passing rows to a further table. The same rows and seed give the same sample, in any order.
parameters:
  table: {type: text, description: The table whose content the sample replaces.}
  rows: {type: integer, one_of: size, min: 1, description: Exactly this many. A replay adds none.}
  percent: {type: number, one_of: size, min: 0, max: 100, description: About this share. Identical rows go together.}
  seed: {type: integer, default: 1, min: 0, max: 2147483647, description: Another seed gives another sample.}
  rest_table: {type: text, optional: true, description: A table for the rows that are not in the sample.}
message: "samples rows into {{table}}"
examples:
  - params: {table: orders_to_inspect, rows: 2}
    pass: [{status: open, note: null}, {status: open, note: null}, {status: open, note: null}]
    writes: [{status: open}, {status: open}]
