dq_rule_type: Term_Extraction
kind: shape
description: >-
  Fills a further table with the words and phrases of the passing rows: `term`, `frequency`, `rows` and `tfidf`, which is
  frequency × ln(all rows / rows). A term holds no stop word, number or single letter, and crosses no punctuation.
parameters:
  column: {type: column, description: The text.}
  table: {type: text, description: The table whose content the terms replace. A replay leaves it alone.}
  max_words: {type: integer, default: 3, min: 1, max: 12, description: The longest phrase.}
  min_frequency: {type: integer, default: 2, min: 1, description: Rarer terms are left out.}
  language: {type: text, default: english, description: "Whose stop words apply, as PostgreSQL names it, or `none`."}
  case_sensitive: {type: boolean, default: false, description: Whether letter case tells terms apart.}
  exclude: {type: values, optional: true, description: Terms to leave out.}
  ref_table: {type: table, optional: true, description: A table of more terms to leave out.}
  ref_column: {type: column, of: ref_table, optional: true, description: Its column of terms.}
message: "extracts the terms of {{column}} into {{table}}"
examples:
  - params: {column: note, table: complaint_terms, exclude: [Late]}
    pass: [{note: "The front wheel is late, late."}, {note: Front wheel bent; front light 2 too}, {note: null}]
    writes:
      - {term: front wheel, frequency: 2, rows: 2, tfidf: "0.8109"}
      - {term: front, frequency: 3, rows: 2, tfidf: "1.2164"}
      - {term: wheel, frequency: 2, rows: 2, tfidf: "0.8109"}
