dq_rule_type: Lookup
kind: shape
dimension: integrity
description: >-
  Adds columns from the row of another table that has the same key. Keys are compared as in Foreign_Key. A key whose rows
  there disagree breaks the rule, unless `order_by` chooses among them.
parameters:
  columns: {type: columns, description: The key on the stage.}
  ref_table: {type: table, description: The table or view to look in.}
  ref_columns: {type: columns, of: ref_table, matches: columns, description: "Its key, in the same order."}
  return_columns: {type: json, description: 'A list of its columns, or `{"output": "its column"}`.'}
  on_no_match: {type: choice, options: [fail, pass], default: fail, description: "With `pass`, a new column is NULL and one of the stage's keeps its value."}
  order_by: {type: sql, optional: true, description: "Over its columns: the first row with the key is used."}
message: "{{columns}} has no single match in {{ref_table}}"
examples:
  - params: {columns: [country], ref_table: countries, ref_columns: [code], return_columns: [currency]}
    tables: {countries: [{code: FR, currency: EUR}, {code: FR, currency: EUR}, {code: BG, currency: BGN}, {code: BG, currency: EUR}]}
    pass: [{country: FR}, {country: null}]
    gives: [{currency: EUR}, {currency: null}]
    fail: [{country: XX}, {country: BG}]
  - params: {columns: [item], ref_table: prices, ref_columns: [sku], return_columns: {cost: price}, order_by: since DESC, on_no_match: pass}
    tables: {prices: [{sku: "7", price: 1, since: 2020}, {sku: "07", price: 2, since: 2021}, {sku: "7", price: 3, since: null}]}
    pass: [{item: 7}, {item: 8}]
    gives: [{cost: 2}, {cost: null}]
