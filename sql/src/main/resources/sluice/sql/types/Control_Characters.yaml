dq_rule_type: Control_Characters
kind: row
dimension: validity
description: The text has no control character, zero-width space, byte order mark or text-direction override.
parameters:
  column: {type: column, description: The column to check.}
  allow_line_breaks: {type: boolean, default: false, description: "Whether tabs, line feeds and carriage returns are allowed."}
template: |
  -- Most text is plain ASCII, which a smaller pattern proves sooner.
  {{column.text}} !~ '^[ -~]*$' AND {{column.text}} ~
    {{^allow_line_breaks}}'[\u0001-\u001f\u007f-\u009f\u200b\u202a-\u202e\u2066-\u2069\ufeff]'{{/allow_line_breaks}}
    {{#allow_line_breaks}}
      '[\u0001-\u0008\u000b\u000c\u000e-\u001f\u007f-\u009f\u200b\u202a-\u202e\u2066-\u2069\ufeff]'
    {{/allow_line_breaks}}
  AND {{column.present}}
message: "{{column}} has a control character"
examples:
  - params: {column: name}
    pass: [{name: "Zoë O'Brien"}, {name: null}]
    fail: [{name: "Ada\u0007"}, {name: "Ada\nLovelace"}, {name: "\ufeffAda"}, {name: "A\u200bda"}]
  - params: {column: note, allow_line_breaks: true}
    pass: [{note: "one\r\n\ttwo"}, {note: ""}]
    fail: [{note: "one\u001b"}, {note: "one\u0085"}]
  - params: {column: code}
    pass: [{code: 7}]
