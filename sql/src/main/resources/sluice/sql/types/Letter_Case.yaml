dq_rule_type: Letter_Case
kind: row
dimension: consistency
description: >-
  The text is in a given letter case. `capitalized` means that it does not start in lower case and is not all in
  capitals, so `McDonald` passes.
parameters:
  column: {type: column, description: The column to check.}
  case: {type: choice, options: [upper, lower, capitalized], description: The case required.}
template: |
  {{#case.upper}}{{column.text}} COLLATE "C" <> dq.upper_case({{column.text}} COLLATE "C"){{/case.upper}}
  {{#case.lower}}{{column.text}} COLLATE "C" <> dq.lower_case({{column.text}} COLLATE "C"){{/case.lower}}
  {{#case.capitalized}}
    (left({{column.text}}, 1) COLLATE "C" <> dq.upper_case(left({{column.text}}, 1) COLLATE "C")
      OR ({{column.text}} COLLATE "C" = dq.upper_case({{column.text}} COLLATE "C")
        AND substr({{column.text}}, 2) COLLATE "C" <> dq.lower_case(substr({{column.text}}, 2) COLLATE "C")))
  {{/case.capitalized}}
message: "{{column}} is not {{case}}{{^case.capitalized}} case{{/case.capitalized}}"
examples:
  - params: {column: sku, case: upper}
    pass: [{sku: SKU-42}, {sku: "ÄB"}, {sku: null}]
    fail: [{sku: Sku-42}, {sku: "äB"}]
  - params: {column: login, case: lower}
    types: {login: varchar(9)}
    pass: [{login: "zoë"}, {login: "42"}, {login: ""}]
    fail: [{login: "zoË"}]
  - params: {column: surname, case: capitalized}
    pass: [{surname: McDonald}, {surname: "Éluard"}, {surname: O}]
    fail: [{surname: "éluard"}, {surname: SMITH}]
