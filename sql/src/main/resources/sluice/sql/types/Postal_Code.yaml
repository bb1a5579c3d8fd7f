dq_rule_type: Postal_Code
kind: row
dimension: validity
description: >-
  The text has the shape of a country's postal codes: digits, letters in either case, and separators in the right
  places. Whether the code is in use is not checked. 98 countries are known, and `SELECT dq.postal_shapes('NL')` shows
  the shapes of one.
parameters:
  column: {type: column, description: The column to check.}
  country: {type: text, one_of: country, description: The two-letter ISO code for every row.}
  country_column: {type: column, one_of: country, description: The column that holds each row's two-letter ISO code.}
  other_countries:
    type: choice
    options: [pass, fail]
    default: pass
    description: What happens when `country_column` holds anything but a known country.
template: |
  ({{#country}}dq.require_postal_shapes({{country}}){{/country}}
   {{^country}}dq.postal_shapes({{country_column.text}}){{/country}}
    ? translate({{column.text}}, '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz',
                                 '9999999999AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA')
  ) {{#other_countries.pass}}IS FALSE{{/other_countries.pass}}{{#other_countries.fail}}IS NOT TRUE{{/other_countries.fail}}
  AND {{column.present}}
  {{^country}}AND {{country_column.present}}{{/country}}
message: "{{column}} is not a postal code of {{#country}}{{country}}{{/country}}{{^country}}its {{country_column}}{{/country}}"
examples:
  - params: {column: zip, country_column: land}
    pass: [{land: US, zip: "10001-1234"}, {land: GB, zip: SW1A 1AA}, {land: HK, zip: none}, {land: DE, zip: null}]
    fail: [{land: DE, zip: "1067"}, {land: NL, zip: AB 1234}]
  - params: {column: zip, country: CA}
    pass: [{zip: K1A 0B1}, {zip: k1a0b1}, {zip: ""}]
    fail: [{zip: K1A 0B}, {zip: "12345"}, {zip: "K1A 0B1\n"}]
  - params: {column: zip, country_column: land, other_countries: fail}
    pass: [{land: ie, zip: D6W F209}, {land: null, zip: "1"}, {land: "", zip: "1"}]
    fail: [{land: USA, zip: "10001"}]
  - params: {column: zip, country: DE}
    pass: [{zip: 53111}]
    fail: [{zip: 1067}]
