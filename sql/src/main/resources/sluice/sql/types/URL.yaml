dq_rule_type: URL
kind: row
dimension: validity
description: >-
  The text is an absolute URL with a host and an allowed scheme. Letters beyond ASCII are allowed, and white space is
  not.
parameters:
  column: {type: column, description: The column to check.}
  schemes: {type: values, default: [http, https], description: "The schemes allowed, in any letter case."}
template: |
  ({{column.text}} !~ ('^[^:]+://(?:[^][\u0001-\u0020/?#@]+@)?'
      || '(?:(?:[0-9A-Za-z_\u00a1-\uffff]+(?:-+|[.]))*[0-9A-Za-z_\u00a1-\uffff]+[.]?|\[[0-9A-Fa-f.]*:[0-9A-Fa-f:.]+\])'
      || '(?::[0-9]{1,5})?(?:[/?#](?:[^\u0001-\u0020\u007f-\u00a0"<>\\%]|%[0-9A-Fa-f][0-9A-Fa-f])*)?$')
    OR lower(split_part({{column.text}}, ':', 1) COLLATE "C")
      NOT IN ({{#schemes}}lower({{.}} COLLATE "C"){{^last}}, {{/last}}{{/schemes}}))
  AND {{column.present}}
message: "{{column}} is not a URL with scheme {{#schemes}}{{.}}{{^last}} or {{/last}}{{/schemes}}"
examples:
  - params: {column: link}
    pass: [{link: "https://example.com/a%20b?c=1#d"}, {link: "HTTP://example.com:8080"}, {link: null}]
    fail: [{link: example.com}, {link: "ftp://example.com"}, {link: "https://example.com/a b"}]
  - params: {column: link, schemes: [SFTP, s3]}
    pass: [{link: "sftp://ada@[2001:db8::1]:22/in"}, {link: "s3://bücher.example/"}, {link: ""}]
    fail:
      - {link: "s3://"}
      - {link: "s3://a..b"}
      - {link: "s3://-a.example"}
      - {link: "s3://example.com/%zz"}
      - {link: "s3://example.com:x"}
      - {link: "https://example.com"}
  - params: {column: link}
    pass: [{link: null}]
    fail: [{link: 7}]
