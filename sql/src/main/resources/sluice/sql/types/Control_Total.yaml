dq_rule_type: Control_Total
kind: batch
dimension: completeness
description: >-
  A column's sum, or the number of rows, agrees with a figure from the source. A control figure that is missing or is
  not a number does not agree. On the stage, such values add nothing to the sum.
parameters:
  column: {type: column, optional: true, description: "The column to sum. By default, rows are counted."}
  ref_table: {type: table, one_of: source, description: "The source table, or a table of control totals."}
  ref_column: {type: column, of: ref_table, optional: true, description: "Its column to sum. By default, its rows are counted."}
  ref_where: {type: sql, optional: true, description: Only the rows of `ref_table` that meet this count.}
  query: {type: sql, one_of: source, description: A query or expression that gives the figure.}
  tolerance: {type: number, default: 0, description: The difference allowed.}
  tolerance_percent: {type: number, default: 0, description: "The difference allowed, as a share of the control figure, if that is more."}
template: |
  SELECT (abs(dq_total - dq_control) <= greatest({{tolerance}}, abs(dq_control) * {{tolerance_percent}} / 100)
          AND abs(dq_control) < 'Infinity') IS NOT TRUE,
         jsonb_build_object('total', dq_total, 'control', dq_control) AS observed,
         dq_total || coalesce(' against ' || dq_control, ', and the control figure is missing or is not a number') AS detail
  FROM (SELECT {{#column}}coalesce(sum({{column.number}}), 0) FROM {{rows}}{{/column}}{{^column}}{{row_count}}{{/column}}
        OFFSET 0) AS dq_batch (dq_total),
       ({{#query}}SELECT {{query}}::numeric OFFSET 0{{/query}}
        {{#ref_table}}
        SELECT {{#ref_column}}CASE WHEN count({{ref_column.number}}) = count(*) FILTER (WHERE {{ref_column.present}})
                                   THEN sum({{ref_column.number}}) END{{/ref_column}}
               {{^ref_column}}count(*){{/ref_column}}::numeric
        FROM {{ref_table}} {{#ref_where}}WHERE {{ref_where}}{{/ref_where}}
        {{/ref_table}}) AS dq_source (dq_control)
message: "the {{#column}}sum of {{column}}{{/column}}{{^column}}number of rows{{/column}} does not agree with {{#ref_table}}{{ref_table}}{{/ref_table}}{{#query}}the control figure{{/query}}"
examples:
  - params: {column: amount, ref_table: controls, ref_column: total, ref_where: "day = {{run_date}}", tolerance: 0.01}
    run_date: "2024-03-15"
    tables: {controls: [{day: "2024-03-14", total: 99}, {day: "2024-03-15", total: 30.01}]}
    rows: [{amount: "10"}, {amount: "20"}, {amount: null}, {amount: abc}]
    outcome: passed
  - params: {column: amount, ref_table: controls, ref_column: total, ref_where: "day = {{run_date}}"}
    tables: {controls: [{day: "2024-03-14", total: 0}]}
    rows: [{amount: 0}]
    outcome: held
  - params: {column: amount, ref_table: controls, ref_column: total}
    tables: {controls: [{total: "30"}, {total: n/a}]}
    rows: [{amount: 30}]
    outcome: held
  - params: {ref_table: source}
    tables: {source: [{id: 1}, {id: 2}]}
    rows: [{id: 1}]
    outcome: held
  - params: {ref_table: controls, ref_column: row_count}
    tables: {controls: [{row_count: 2}]}
    rows: [{id: 1}, {id: 2}]
    outcome: passed
  - params: {column: amount, query: SELECT -200, tolerance_percent: 1}
    rows: [{amount: -198}]
    outcome: passed
  - params: {column: amount, query: SELECT -200, tolerance_percent: 1}
    rows: [{amount: -197}]
    outcome: held
  - params: {query: SELECT 1 WHERE false}
    rows: [{id: 1}]
    outcome: held
  - params: {query: "'NaN'", tolerance_percent: 1}
    rows: [{id: 1}]
    outcome: held
