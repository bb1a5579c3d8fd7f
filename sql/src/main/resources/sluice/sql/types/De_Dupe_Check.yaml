dq_rule_type: De_Dupe_Check
kind: de_dupe
dimension: uniqueness
description: >-
  Keeps one row of each set of duplicates and sets `is_duplicate = 1` on the others. Give either `keys`, or in `dq_rule`
  one whole `UPDATE <stage> SET is_duplicate = 1 ... WHERE ...` as Pentaho jobs do.
parameters:
  keys: {type: columns, optional: true, description: Rows that agree on all of these are duplicates.}
  order_by: {type: sql, optional: true, description: "The first row survives. NULLs come last unless stated."}
  nulls_equal: {type: boolean, default: false, description: Whether missing key values equal each other.}
  prefer_passing: {type: boolean, optional: true, description: "Whether a row that passes the other rules comes first. By default, only when there is no `order_by`."}
message: is a duplicate{{#keys}}{{#last}} by {{keys}}{{/last}}{{/keys}}
examples:
  - params: {keys: [order_id], order_by: updated DESC}
    pass:
      - {order_id: A, updated: "2024-03-02"}
      - {order_id: B, updated: "2024-03-01"}
      - {order_id: null, updated: "2024-03-01"}
      - {order_id: null, updated: "2024-03-01"}
    fail: [{order_id: A, updated: "2024-03-01"}, {order_id: A, updated: null}]
