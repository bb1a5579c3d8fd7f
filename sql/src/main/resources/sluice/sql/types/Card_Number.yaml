dq_rule_type: Card_Number
kind: row
dimension: validity
description: >-
  The text is a payment card number of 12 to 19 digits that passes the Luhn check. Spaces and hyphens are ignored.
parameters:
  column: {type: column, description: The column to check.}
template: |
  NOT dq.is_card_number({{column.text}}) AND {{column.present}}
message: "{{column}} is not a valid card number"
examples:
  - params: {column: card}
    pass: [{card: "4111 1111 1111 1111"}, {card: "3782-822463-10005"}, {card: null}]
    fail: [{card: "4111 1111 1111 1112"}, {card: "0000 0000 0000 0000"}, {card: "4111 **** **** 1111"}]
  - params: {column: card}
    pass: [{card: 5555555555554444}, {card: 6205500000000000004}, {card: null}]
    fail: [{card: 5555555555554445}, {card: 7205500000000000004}, {card: 18}]
