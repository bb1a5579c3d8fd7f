dq_rule_type: Group_Reject
kind: set
dimension: integrity
description: >-
  When another rule rejects a row, every row of its group fails, so that an order is loaded whole or not at all. It runs
  after the other rules, and does not see the flags of another `Group_Reject`. Rows outside `where` belong to no group.
parameters:
  keys: {type: columns, description: Rows that agree on all of these are a group.}
  rules: {type: values, optional: true, description: "Only these rules' rejects count. By default, all do."}
  count_duplicates: {type: boolean, default: false, description: Whether a row that is rejected only as a duplicate counts.}
# A duplicate names one de-dupe rule, so a comma means that it broke another rule too.
template: |
  SELECT {{row}} FROM {{rows}}
  WHERE ({{keys.keys}}) IN (
    SELECT {{keys.keys}} FROM {{rows}}
    WHERE dq_rule_id IS NOT NULL AND {{keys.all_present}}
      {{#rules}}{{#last}}AND string_to_array(dq_rule_id, ',') && {{rules}}{{/last}}{{/rules}}
      {{^count_duplicates}}AND (is_duplicate = '0' OR strpos(dq_rule_id, ',') > 0){{/count_duplicates}})
message: "a row with the same {{keys}} is rejected"
examples:
  - params: {keys: [order_id]}
    rejected_if: quantity::int < 1
    pass: [{order_id: A, quantity: "1"}, {order_id: null, quantity: "0"}, {order_id: null, quantity: "1"}]
    fail: [{order_id: B, quantity: "0"}, {order_id: B, quantity: "5"}, {order_id: C, quantity: two}, {order_id: C, quantity: "2"}]
  - params: {keys: [order_id], rules: [ORD-PRICE]}
    rejected_if: quantity < 1
    pass: [{order_id: B, quantity: 0}, {order_id: B, quantity: 5}]
  - params: {keys: [shop, receipt], rules: [ORD-PRICE, other]}
    rejected_if: quantity < 1
    pass: [{shop: A, receipt: 2, quantity: 1}, {shop: "", receipt: 1, quantity: 0}, {shop: "", receipt: 1, quantity: 1}]
    fail: [{shop: A, receipt: 1, quantity: 0}, {shop: A, receipt: 1, quantity: 5}]
