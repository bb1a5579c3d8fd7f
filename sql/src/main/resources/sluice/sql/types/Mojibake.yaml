dq_rule_type: Mojibake
kind: row
dimension: validity
description: >-
  The text shows no sign of UTF-8 read as Latin-1 or Windows-1252, and has no replacement character. It needs a UTF-8
  database.
parameters:
  column: {type: column, description: The column to check.}
template: |
  octet_length({{column.text}}) > length({{column.text}})
  -- Each % stands for what a continuation byte turns into. Leading bytes that are also everyday letters need more
  -- evidence than one of those: a lower-case neighbour, or a second sequence.
  AND {{column.text}} ~ replace(
    '\ufffd|[\u00c2\u00c3]%|[a-z][\u00c4\u00c5]%|[\u00c4\u00c5]%[a-z]|(?:[\u00ce-\u00db]%){2}'
      || '|[\u00e2\u00ef]%%|(?:[\u00e0-\u00ee]%%){2}|\u00f0%%%',
    '%', '[\u0080-\u00bf\u0152\u0153\u0160\u0161\u0178\u017d\u017e\u0192\u02c6\u02dc\u2013-\u203a\u20ac\u2122]')
message: "{{column}} was decoded with the wrong character set"
examples:
  - params: {column: city}
    pass: [{city: "Köln"}, {city: "SÃO PAULO"}, {city: null}]
    fail: [{city: "KÃ¶ln"}, {city: "St Johnâ€™s"}, {city: "K\ufffdln"}]
  - params: {column: note}
    pass: [{note: "«\u00a0café\u00a0»"}, {note: "Âge"}, {note: "Москва"}, {note: "東京"}, {note: "”HYVÄ”"}, {note: ""}]
    fail:
      - {note: "Å\u0081Ã³dÅº"}
      - {note: "ÐœÐ¾Ñ\u0081ÐºÐ²Ð°"}
      - {note: "æ\u009d±äº¬"}
      - {note: "ðŸ˜€"}
      - {note: "ï»¿id"}
  - params: {column: code}
    pass: [{code: 7}]
