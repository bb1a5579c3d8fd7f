dq_rule_type: JSON_Keys
kind: row
dimension: completeness
description: The value is a JSON object with each of some keys at its top level.
parameters:
  column: {type: column, description: The column to check.}
  keys: {type: values, description: The required keys.}
  allow_null: {type: boolean, default: true, description: Whether a key whose value is JSON's `null` counts.}
template: |
  ({{^allow_null}}jsonb_strip_nulls{{/allow_null}}({{column.json}}) ?& {{keys}}::text[]
    -- An array of the keys would meet ?& too. Text is not parsed a second time to find out.
    AND {{#column.is_text}}left(ltrim({{column.text}}, E' \t\r\n'), 1) = '{'{{/column.is_text}}
        {{^column.is_text}}jsonb_typeof({{column.json}}) = 'object'{{/column.is_text}}
  ) IS NOT TRUE
  AND {{column.present}}
message: "{{column}} is not a JSON object with {{keys}}"
examples:
  - params: {column: payload, keys: [id, kind]}
    pass: [{payload: '{"id": 1, "kind": null, "more": 2}'}, {payload: null}]
    fail: [{payload: '{"id": 1}'}, {payload: '["id", "kind"]'}, {payload: '{"id": 1, "kind"'}]
  - params: {column: payload, keys: [id], allow_null: false}
    types: {payload: jsonb}
    pass: [{payload: '{"id": 0}'}, {payload: null}]
    fail: [{payload: '{"id": null}'}, {payload: '"id"'}, {payload: '{"a": {"id": 1} }'}]
  - params: {column: payload, keys: [id]}
    types: {payload: json}
    pass: [{payload: '{"id": 0}'}, {payload: null}]
    fail: [{payload: '{"id": "\u0000"}'}]
