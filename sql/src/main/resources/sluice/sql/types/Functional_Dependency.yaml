dq_rule_type: Functional_Dependency
kind: set
dimension: consistency
description: >-
  Rows that agree on some columns also agree on others, as a postal code decides its city. A row with a missing value in
  any of them passes, and is not counted.
parameters:
  determinant: {type: columns, description: The columns that decide.}
  dependent: {type: columns, description: The columns that follow from them.}
  fail:
    type: choice
    options: [minority, all]
    default: minority
    description: Which of the rows that disagree fail. `minority` spares the commonest value, unless there is a tie.
# A full join is never a nested loop, however few rows the planner expects. The coalesce keeps it a full one.
template: |
  SELECT {{row}}
  FROM (SELECT {{row}}, {{determinant.keys}}, {{dependent.keys}} FROM {{rows}}) AS {{stage}}
  NATURAL FULL JOIN (
    SELECT {{determinant}}, {{dependent}}, true AS dq_bad
    FROM (SELECT {{determinant.keys}}, {{dependent.keys}},
                 count(*) OVER (PARTITION BY {{determinant.partition}}
                                {{#fail.minority}}ORDER BY count(*) DESC{{/fail.minority}}) AS dq_rivals
          FROM {{rows}} WHERE {{determinant.all_present}} AND {{dependent.all_present}}
          GROUP BY {{determinant.keys}}, {{dependent.keys}}) AS {{stage}}
    WHERE dq_rivals > 1) AS dq_conflicts
  WHERE coalesce(dq_bad, false)
message: "{{dependent}} differs from other rows with the same {{determinant}}"
examples:
  - params: {determinant: [postcode], dependent: [city]}
    pass:
      - {postcode: "75001", city: Paris}
      - {postcode: "75001", city: Paris}
      - {postcode: "75001", city: null}
      - {postcode: "13001", city: Marseille}
    fail: [{postcode: "75001", city: Pariss}, {postcode: "69001", city: Lyon}, {postcode: "69001", city: Lille}]
  - params: {determinant: [shop, sku], dependent: [price, currency], fail: all}
    pass:
      - {shop: B, sku: 1, price: 7, currency: EUR}
      - {shop: "", sku: 1, price: 7, currency: EUR}
      - {shop: "", sku: 1, price: 8, currency: EUR}
    fail:
      - {shop: A, sku: 1, price: 5, currency: EUR}
      - {shop: A, sku: 1, price: 5, currency: EUR}
      - {shop: A, sku: 1, price: 5, currency: USD}
  - params: {determinant: [id], dependent: [body]}
    types: {body: json}
    pass: [{id: 1, body: "[1]"}, {id: 1, body: "[1]"}, {id: 1, body: null}]
    fail: [{id: 1, body: "[2]"}]
