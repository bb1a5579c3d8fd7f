dq_rule_type: Schema_Drift
kind: batch
dimension: consistency
description: >-
  The stage has the columns and types that it had in the last published run, or those that the rule states. Their order
  and the flag columns are ignored. To accept a change since the last run, publish once with severity `warn`.
parameters:
  columns:
    type: json
    optional: true
    description: A list of names, or an object of names and types. A type with no length accepts any.
  allow_added: {type: boolean, default: false, description: Whether a new column passes.}
  allow_removed: {type: boolean, default: false, description: Whether a missing column passes.}
  allow_retyped: {type: boolean, default: false, description: Whether another type passes.}
template: |
  SELECT dq_changes.*, dq_expected IS NOT NULL AS enough_history
  FROM (SELECT {{#columns}}{{columns}}, true{{/columns}}
               {{^columns}}(SELECT source_columns FROM dq.run_log
                            WHERE etl_job_name = {{job}} AND status = 'published' AND run_id < {{run_id}}
                              AND source_columns IS NOT NULL
                            ORDER BY run_id DESC LIMIT 1), false{{/columns}}) AS dq_baseline (dq_expected, dq_is_stated),
       LATERAL (SELECT bool_or(NOT CASE change WHEN 'added' THEN {{allow_added}} WHEN 'removed' THEN {{allow_removed}}
                                               ELSE {{allow_retyped}} END) IS TRUE,
                       jsonb_object_agg(column_name, change) AS observed,
                       string_agg(description, '; ' ORDER BY column_name COLLATE "C") AS detail
                FROM dq.schema_changes('{{stage}}', dq_expected, dq_is_stated)) AS dq_changes
message: "the columns are not {{#columns}}the stated ones{{/columns}}{{^columns}}those of the last published run{{/columns}}"
examples:
  - params: {columns: {order_id: bigint, amount: numeric}}
    types: {order_id: bigint, amount: text}
    rows: [{order_id: 1, amount: "9.50"}]
    outcome: held
  - params: {columns: {order_id: int8, code: varchar, amount: "decimal(8, 2)", note: null}}
    types: {code: varchar(5), amount: "numeric(8,2)"}
    rows: [{order_id: 1, code: A, amount: 1, note: x}]
    outcome: passed
  - params: {columns: {code: varchar(9)}}
    types: {code: varchar(5)}
    rows: [{code: A}]
    outcome: held
  - params: {columns: [order_id, amount], allow_added: true}
    rows: [{order_id: 1, note: x}]
    outcome: held
  - params: {columns: [order_id, amount], allow_added: true, allow_removed: true}
    rows: [{order_id: 1, note: x}]
    outcome: passed
  - history: [{days_ago: [2], source_columns: {order_id: text}}, {days_ago: [1], source_columns: {order_id: bigint}}]
    rows: [{order_id: 1}]
    outcome: passed
  - history: [{days_ago: [1], source_columns: {order_id: bigint}}]
    rows: [{order_id: 1, note: x}]
    outcome: held
  - params: {allow_retyped: true}
    history: [{days_ago: [1], source_columns: {order_id: text}}]
    rows: [{order_id: 1}]
    outcome: passed
  - rows: [{order_id: 1}]
    outcome: not_enough_history
