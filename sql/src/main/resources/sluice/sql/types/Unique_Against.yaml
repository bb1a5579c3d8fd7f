dq_rule_type: Unique_Against
kind: row
dimension: uniqueness
description: >-
  The key is not already in another table, such as the history of earlier loads. Text is read as the type of the column
  it is compared with, and text that is not of that type cannot be there, so it passes. If the job's own rows go into
  that table, leave them out with `ref_where`, or a batch that is run again meets itself.
parameters:
  columns: {type: columns, description: The key on the stage.}
  ref_table: {type: table, description: The table or view of keys that are taken.}
  ref_columns: {type: columns, of: ref_table, matches: columns, description: "Its key, in the same order."}
  ref_where: {type: sql, optional: true, description: Only the rows of `ref_table` that meet this count.}
template: |
  {{columns.all_present}}
  AND EXISTS (SELECT FROM {{ref_table}} WHERE {{ref_columns.match}} {{#ref_where}}AND {{ref_where}}{{/ref_where}})
message: "{{columns}} is already in {{ref_table}}"
examples:
  - params: {columns: [invoice_id], ref_table: invoices, ref_columns: [id]}
    tables: {invoices: [{id: 7}, {id: null}]}
    pass: [{invoice_id: "8"}, {invoice_id: null}, {invoice_id: x}]
    fail: [{invoice_id: "7"}, {invoice_id: "007"}]
  - params: {columns: [shop, receipt], ref_table: sales, ref_columns: [shop, receipt], ref_where: "loaded < {{run_date}}"}
    tables: {sales: [{shop: A, receipt: 1, loaded: "2024-03-14"}, {shop: B, receipt: 2, loaded: "2024-03-15"}]}
    pass: [{shop: A, receipt: 2}, {shop: B, receipt: 2}, {shop: "", receipt: 1}]
    fail: [{shop: A, receipt: 1}]
