dq_rule_type: Pattern_Absent
kind: row
dimension: validity
description: No part of the value's text matches a pattern, such as that of a personal number in a free-text column.
parameters:
  column: {type: column, description: The column to check.}
  pattern: {type: pattern, description: "A regular expression. Start it with `(?i)` to ignore letter case."}
template: |
  {{column.text}} ~ {{pattern}} AND {{column.present}}
message: "{{column}} contains {{pattern}}"
examples:
  - params: {column: note, pattern: "[0-9]{3}-[0-9]{2}-[0-9]{4}"}
    pass: [{note: Ring twice}, {note: null}]
    fail: [{note: "SSN 123-45-6789, thanks"}]
  - params: {column: note, pattern: "(?i)<script|^ "}
    pass: [{note: script}, {note: " "}]
    fail: [{note: "a\n<SCRIPT>"}]
  - params: {column: code, pattern: "000"}
    pass: [{code: 100}]
    fail: [{code: 10001}]
