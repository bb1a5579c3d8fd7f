dq_rule_type: Phone
kind: row
dimension: validity
description: >-
  The text is written like a telephone number of 7 to 15 digits, with no extension. Whether a country has issued it is
  not checked.
parameters:
  column: {type: column, description: The column to check.}
  form:
    type: choice
    options: [any, international, e164]
    default: any
    description: >-
      `any` allows spaces, dots, hyphens, slashes and one pair of brackets. `international` also requires `+` and a
      country code. `e164` allows only `+` and digits.
template: |
  {{#form.e164}}{{column.text}} !~ '^[+][1-9][0-9]{6,14}$'{{/form.e164}}
  {{^form.e164}}
    ({{column.text}} !~ '^(?:[+][1-9][0-9]*[ .-]?|[0-9]+[ .-]?)?(?:[(][0-9]+[)][ .-]?)?[0-9]+(?:[ ./-][0-9]+)*$'
      OR octet_length(translate({{column.text}}, ' +-.()/', '')) NOT BETWEEN 7 AND 15
      {{#form.international}}OR {{column.text}} NOT LIKE '+%'{{/form.international}})
  {{/form.e164}}
  AND {{column.present}}
message: "{{column}} is not a telephone number"
examples:
  - params: {column: phone}
    pass: [{phone: "(212) 555-0100"}, {phone: "+44 (0)20 7946 0958"}, {phone: null}]
    fail: [{phone: "555-01"}, {phone: "(212 555-0100"}, {phone: call me}]
  - params: {column: phone, form: international}
    pass: [{phone: "+1 212.555.0100"}, {phone: ""}]
    fail: [{phone: "212 555 0100"}, {phone: "+0 212 555 0100"}, {phone: "+1 234 567 890 123 456"}]
  - params: {column: phone, form: e164}
    pass: [{phone: "+12125550100"}]
    fail: [{phone: "+1 2125550100"}, {phone: "+12125550100\n"}]
  - params: {column: phone}
    pass: [{phone: 2125550100}]
    fail: [{phone: 911}]
