dq_rule_type: Domain_Cleanse
kind: shape
dimension: validity
description: >-
  Corrects a column by a domain of the [knowledge base](knowledge-base.md), on the way to the DQ-stage. A value that is
  invalid, new or only has a suggestion is left uncorrected, and breaks the rule.
parameters:
  column: {type: column, one_of: input, description: "The column to cleanse, or to parse into a composite domain's parts."}
  columns: {type: columns, one_of: input, description: A column for each part of a composite domain.}
  domain: {type: text, description: A name in `dq.etl_dq_domain`.}
  into: {type: values, optional: true, description: "The output columns, one for each part. Default: the columns read, or for parsing the parts' names."}
  on_new: {type: choice, options: [fail, pass], default: fail, description: What becomes of a row whose value the domain does not know.}
  on_suggested: {type: choice, options: [fail, pass], optional: true, description: "The same for a value that has a suggestion. Default: as `on_new`."}
  status_column: {type: text, optional: true, description: "An output column for the value's status."}
  confidence_column: {type: text, optional: true, description: An output column for the confidence of a correction or suggestion.}
  reason_column: {type: text, optional: true, description: An output column for the reason.}
  row_status_column: {type: text, optional: true, description: An output column for the worst status among the rules that name it.}
message: "{{#column}}{{column}}{{/column}}{{^column}}{{columns}}{{/column}} is not a known value of domain {{domain}}"
examples:
  - params: {column: country, domain: sluice.country}
    pass: [{country: Germany}, {country: DE}, {country: Gemrany}, {country: null}]
    fail: [{country: Atlantis}, {country: Slovania}]
