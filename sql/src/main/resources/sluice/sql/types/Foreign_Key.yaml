dq_rule_type: Foreign_Key
kind: row
dimension: integrity
description: >-
  The key exists in another table. Whole keys are compared, and text is read as the type of the column it refers to.
parameters:
  columns: {type: columns, description: The key on the stage.}
  ref_table: {type: table, description: The parent table or view.}
  ref_columns: {type: columns, of: ref_table, matches: columns, description: "The parent's key, in the same order."}
template: |
  {{columns.all_present}}
  AND NOT EXISTS (SELECT FROM {{ref_table}} WHERE {{ref_columns.match}})
message: "{{columns}} is not in {{ref_table}}"
examples:
  - params: {columns: [customer_id], ref_table: customers, ref_columns: [id]}
    tables: {customers: [{id: 7}, {id: null}]}
    pass: [{customer_id: "7"}, {customer_id: "007"}, {customer_id: "7.0"}, {customer_id: null}, {customer_id: ""}]
    fail: [{customer_id: "8"}, {customer_id: x}, {customer_id: "7.2"}, {customer_id: "99999999999999999999"}]
