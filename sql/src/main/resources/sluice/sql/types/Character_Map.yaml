dq_rule_type: Character_Map
kind: shape
description: Changes letter case, width, kana, accents or Chinese script, as ICU does.
parameters:
  column: {type: column, description: The column to map. The result is text.}
  map: {type: values, description: "In order, any of `upper`, `lower`, `title`, `half_width`, `full_width`, `hiragana`, `katakana`, `simplified`, `traditional`, `no_accents`, `ascii`, `nfc` and `nfkc`."}
  into: {type: text, optional: true, description: "The output column, if not the same."}
  language: {type: text, default: und, description: "An ISO 639 code for letter case, such as `tr`."}
message: "maps the characters of {{column}}"
examples:
  - params: {column: name, map: [no_accents, upper], into: plain}
    pass: [{name: Zoë Straße}, {name: smith}, {name: ガス}, {name: null}]
    gives: [{plain: ZOE STRASSE}, {plain: SMITH}, {plain: ガス}, {plain: null}]
  - params: {column: name, map: [upper], language: tr, into: plain}
    pass: [{name: izmir}]
    gives: [{plain: İZMİR}]
  - params: {column: name, map: [full_width, hiragana, simplified], into: plain}
    pass: [{name: A1}, {name: ｶﾞｽ}, {name: 漢語}]
    gives: [{plain: Ａ１}, {plain: がす}, {plain: 汉语}]
  - params: {column: name, map: [half_width, katakana, traditional, title], into: plain}
    pass: [{name: ａｂ cD}, {name: がす汉}]
    gives: [{plain: Ab Cd}, {plain: ガス漢}]
