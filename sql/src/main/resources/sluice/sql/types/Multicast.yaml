dq_rule_type: Multicast
kind: shape
description: Copies every passing row to a further table, whatever other rules take. `where` narrows it.
parameters:
  table: {type: text, description: The table whose content the rows replace.}
message: "copies rows to {{table}}"
examples:
  - params: {table: orders_for_billing, where: "paid = 'N'"}
    pass: [{id: A, paid: "N"}, {id: B, paid: "Y"}, {id: C, paid: null}]
    writes: [{id: A}]
