dq_rule_type: Precision_Scale
kind: row
dimension: validity
description: >-
  The value is a number that fits `numeric(precision, scale)` with no rounding. Trailing zeros do not count.
parameters:
  column: {type: column, description: The column to check.}
  precision: {type: integer, min: 1, max: 1000, description: The most digits in all.}
  scale: {type: integer, default: 0, min: 0, max: 1000, description: The digits of those that come after the point.}
template: |
  -- Plainly written numbers that fit are passed by a pattern, which spares them the cast.
  {{#column.is_text}}
    {{column.text}} !~ CASE WHEN {{precision}} <= {{scale}} THEN '^0$' ELSE
      '^-?[0-9]{1,' || least({{precision}} - {{scale}}, 30)::integer::text
      || '}(?:[.][0-9]{0,' || least({{scale}}, 30)::integer::text || '})?$' END
    AND
  {{/column.is_text}}
  (min_scale({{column.number}}) <= {{scale}}
    AND abs(({{column.number}})::numeric) < ('1e' || ({{precision}} - {{scale}})::integer::text)::numeric) IS NOT TRUE
  AND {{column.present}}
message: "{{column}} does not fit numeric({{precision}}, {{scale}})"
examples:
  - params: {column: price, precision: 5, scale: 2}
    pass: [{price: "999.99"}, {price: "-1.500"}, {price: "1e2"}, {price: null}]
    fail: [{price: "1000"}, {price: "0.125"}, {price: "NaN"}, {price: "1,50"}]
  - params: {column: rate, precision: 2, scale: 2}
    pass: [{rate: "0.99"}, {rate: "0"}, {rate: ""}]
    fail: [{rate: "1"}, {rate: "0.001"}]
  - params: {column: units, precision: 3}
    pass: [{units: 999}, {units: null}]
    fail: [{units: 1000}, {units: -9223372036854775808}]
  - params: {column: weight, precision: 4, scale: 1}
    types: {weight: real}
    pass: [{weight: 0.1}]
    fail: [{weight: 0.25}, {weight: Infinity}]
