dq_rule_type: Dependency_Repair
kind: shape
dimension: consistency
description: >-
  Fills and corrects columns from the other rows that share a determinant, where enough of them agree. See the
  [knowledge base](knowledge-base.md#repair-by-dependency).
parameters:
  determinant: {type: columns, description: The columns that decide the others.}
  dependent: {type: columns, description: The columns to repair.}
  min_confidence: {type: number, min: 0.5, max: 1, default: 0.75, description: "The share of a group's values that must agree. A tie never does."}
  min_support: {type: integer, min: 1, default: 2, description: How many rows must agree.}
  on_conflict: {type: choice, options: [fail, pass], default: pass, description: What becomes of the rows of a group that disagrees and cannot be repaired.}
  confidence_column: {type: text, optional: true, description: "An output column for the lowest confidence of the row's repairs."}
message: "Rows with this {{determinant}} disagree on {{dependent}}"
examples:
  - params: {determinant: [zip], dependent: [city], on_conflict: fail}
    pass: [{zip: "10115", city: Berlin}, {zip: "10115", city: Berlin}, {zip: "10115", city: null}]
    fail: [{zip: "20095", city: Hamburg}, {zip: "20095", city: Bremen}]
