dq_rule_type: Required_With
kind: row
dimension: completeness
description: When some columns have a value, others must have one too.
parameters:
  columns: {type: columns, description: The columns that become required.}
  with: {type: columns, description: A value in any of these makes them required.}
  with_all: {type: boolean, default: false, description: Whether it takes a value in all of `with`.}
template: |
  {{columns.any_missing}}
  AND {{#with_all}}{{with.all_present}}{{/with_all}}{{^with_all}}NOT {{with.all_missing}}{{/with_all}}
message: "{{#columns}}{{.}}{{^last}} or {{/last}}{{/columns}} is missing, but required with {{with}}"
examples:
  - params: {columns: [currency], with: [amount]}
    pass: [{amount: "5", currency: EUR}, {amount: null, currency: null}, {amount: " ", currency: null}]
    fail: [{amount: "5", currency: null}, {amount: five, currency: ""}]
  - params: {columns: [city, zip], with: [street, house]}
    pass: [{street: Elm, house: null, city: Bonn, zip: "53111"}, {street: null, house: null, city: Bonn, zip: null}]
    fail: [{street: null, house: 7, city: Bonn, zip: null}]
  - params: {columns: [city], with: [street, house], with_all: true}
    pass: [{street: Elm, house: null, city: null}]
    fail: [{street: Elm, house: 7, city: null}]
