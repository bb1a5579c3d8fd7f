dq_rule_type: ISBN
kind: row
dimension: validity
description: The text is an ISBN-10 or ISBN-13 with the right check digit. Spaces and hyphens are ignored.
parameters:
  column: {type: column, description: The column to check.}
template: |
  NOT dq.is_isbn({{column.text}}) AND {{column.present}}
message: "{{column}} is not a valid ISBN"
examples:
  - params: {column: book}
    pass: [{book: "978-0-306-40615-7"}, {book: "0-8044-2957-X"}, {book: null}]
    fail: [{book: "978-0-306-40615-8"}, {book: "0-8044-2957-1"}, {book: unknown}]
  - params: {column: book}
    pass: [{book: "0306406152"}, {book: ""}]
    fail: [{book: X306406152}, {book: "978030640615X"}, {book: "9790260000438"}]
  - params: {column: book}
    pass: [{book: 9780306406157}]
    fail: [{book: 4006381333931}]
