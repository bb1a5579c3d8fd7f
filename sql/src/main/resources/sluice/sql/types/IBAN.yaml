dq_rule_type: IBAN
kind: row
dimension: validity
description: >-
  The text is an international bank account number of its country's length, with the right check digits. Spaces and
  letter case are ignored.
parameters:
  column: {type: column, description: The column to check.}
template: |
  NOT dq.is_iban({{column.text}}) AND {{column.present}}
message: "{{column}} is not a valid IBAN"
examples:
  - params: {column: account}
    pass: [{account: DE89 3704 0044 0532 0130 00}, {account: gb29nwbk60161331926819}, {account: null}]
    fail: [{account: DE88 3704 0044 0532 0130 00}, {account: DE89 3704}, {account: unknown}]
  - params: {column: account}
    pass: [{account: FR14 2004 1010 0505 0001 3M02 606}, {account: BE68539007547034}, {account: ""}]
    fail:
      - {account: "DE89-3704004405320130_"}
      - {account: "DE893704004405320130ö"}
      - {account: DE5137040044053201300}
      - {account: ZZ89370400440532013000}
  - params: {column: account}
    pass: [{account: null}]
    fail: [{account: 532013000}]
