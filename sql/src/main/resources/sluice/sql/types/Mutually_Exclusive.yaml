dq_rule_type: Mutually_Exclusive
kind: row
dimension: consistency
description: At most one of the columns has a value, or exactly one.
parameters:
  columns: {type: columns, description: The alternatives.}
  exactly_one: {type: boolean, default: false, description: Whether a row with none of them fails too.}
template: |
  {{#columns}}{{present}}::integer{{^last}} + {{/last}}{{/columns}}
  {{#exactly_one}}<> 1{{/exactly_one}}{{^exactly_one}}> 1{{/exactly_one}}
message: "{{#exactly_one}}not exactly{{/exactly_one}}{{^exactly_one}}more than{{/exactly_one}} one of {{columns}} has a value"
examples:
  - params: {columns: [iban, card]}
    pass: [{iban: DE89, card: null}, {iban: "", card: "4111"}, {iban: null, card: null}]
    fail: [{iban: DE89, card: "4111"}]
  - params: {columns: [person, company, trust], exactly_one: true}
    pass: [{person: null, company: 7, trust: null}]
    fail:
      - {person: null, company: null, trust: " "}
      - {person: 1, company: null, trust: T}
      - {person: 1, company: 2, trust: T}
