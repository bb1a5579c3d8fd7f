dq_rule_type: Whitespace
kind: row
dimension: validity
description: >-
  The text neither starts nor ends with white space, and has no two spaces in a row. Tabs, line breaks, and no-break
  and wide spaces count at the ends.
parameters:
  column: {type: column, description: The column to check.}
  allow_repeated: {type: boolean, default: false, description: Whether spaces in a row are allowed inside the text.}
template: |
  -- Looking up two code points takes a fraction of the time of a pattern.
  (ascii({{column.text}}) IN (9, 10, 11, 12, 13, 32, 160, 8194, 8195, 8199, 8201, 8239, 12288)
    OR ascii(right({{column.text}}, 1)) IN (9, 10, 11, 12, 13, 32, 160, 8194, 8195, 8199, 8201, 8239, 12288)
    {{^allow_repeated}}OR {{column.text}} LIKE '%  %'{{/allow_repeated}})
  AND {{column.present}}
message: "{{column}} has stray white space"
examples:
  - params: {column: name}
    pass: [{name: Ada Lovelace}, {name: null}, {name: " "}]
    fail: [{name: " Ada"}, {name: "Ada\n"}, {name: "Ada\u00a0"}, {name: Ada  Lovelace}]
  - params: {column: name, allow_repeated: true, blank_is_null: false}
    pass: [{name: Ada  Lovelace}, {name: ""}]
    fail: [{name: " "}, {name: "\u3000Ada"}]
  - params: {column: code}
    types: {code: char(5)}
    pass: [{code: AB}]
    fail: [{code: " AB"}]
