dq_rule_type: EAN
kind: row
dimension: validity
description: >-
  The text is a product barcode number with the right check digit: EAN-8, UPC-A, EAN-13 or GTIN-14. A numeric column
  loses leading zeros, so keep these as text.
parameters:
  column: {type: column, description: The column to check.}
  lengths: {type: values, optional: true, description: "The lengths allowed, if not all of 8, 12, 13 and 14."}
template: |
  (NOT dq.is_gtin({{column.text}})
    {{#lengths}}{{#last}}OR octet_length({{column.text}}) NOT IN ({{lengths}}){{/last}}{{/lengths}})
  AND {{column.present}}
message: "{{column}} is not a valid EAN"
examples:
  - params: {column: barcode}
    pass: [{barcode: "4006381333931"}, {barcode: "73513537"}, {barcode: "036000291452"}, {barcode: null}]
    fail: [{barcode: "4006381333932"}, {barcode: "400638133393A"}, {barcode: "17"}]
  - params: {column: barcode, lengths: [13, 14]}
    pass: [{barcode: 4006381333931}, {barcode: 10036000291459}, {barcode: null}]
    fail: [{barcode: 73513537}]
