dq_rule_type: Distribution_Drift
kind: batch
dimension: consistency
description: >-
  A column's values are spread as they are in a reference table, by the population stability index (PSI). What chance
  alone gives samples of these sizes, (bins - 1) × (1/n + 1/m), is taken off first, so a small batch does not drift for
  being small. Missing values are left out. A reference with no values gives `not_enough_history`.
parameters:
  column: {type: column, description: The column to check.}
  as:
    type: choice
    options: [category, number]
    description: "`category` makes a bin of each text. `number` cuts at the reference's quantiles, with a bin for what is not a number."
  ref_table: {type: table, description: The table or view that shows what is usual.}
  ref_column: {type: column, of: ref_table, description: Its column.}
  ref_where: {type: sql, optional: true, description: Only the rows of `ref_table` that meet this count.}
  bins: {type: integer, default: 10, description: How many quantiles numbers are cut into.}
  max_psi: {type: number, default: 0.25, description: The highest index allowed. Under 0.1 is commonly read as no change.}
# A value that fills several quantiles, such as zero, gets a bin of its own, or it would hide a move to just above it.
# Half a row of the smaller sample is added to every share, since the logarithm of an empty bin is infinite.
template: |
  WITH dq_reference (dq_value) AS {{#as.category}}NOT{{/as.category}} MATERIALIZED (
    SELECT {{#as.number}}{{ref_column.number}}::numeric{{/as.number}}{{#as.category}}{{ref_column.text}} COLLATE "C"{{/as.category}}
    FROM {{ref_table}} WHERE {{ref_column.present}} {{#ref_where}}AND {{ref_where}}{{/ref_where}}
  ), dq_batch (dq_value) AS (
    {{#as.number}}SELECT {{column.number}}::numeric FROM {{rows}} WHERE {{column.present}} OFFSET 0{{/as.number}}
    {{#as.category}}SELECT {{column.text}} COLLATE "C" FROM {{rows}} WHERE {{column.present}}{{/as.category}}
  {{#as.number}}
  ), dq_cuts AS MATERIALIZED (
    SELECT dq_cut, count(*) > 1 AS dq_tied
    FROM unnest((SELECT percentile_disc(ARRAY(SELECT step::float8 / {{bins}} FROM generate_series(1, {{bins}} - 1) AS step))
                        WITHIN GROUP (ORDER BY dq_value) FROM dq_reference)) AS dq_cut
    GROUP BY dq_cut
  {{/as.number}}
  ), dq_bins AS (
    SELECT count(*) FILTER (WHERE dq_is_batch) AS dq_actual, count(*) FILTER (WHERE NOT dq_is_batch) AS dq_expected
    FROM (SELECT dq_value, true FROM dq_batch UNION ALL SELECT dq_value, false FROM dq_reference) AS dq_both (dq_value, dq_is_batch)
    GROUP BY {{#as.category}}dq_value{{/as.category}}
             {{#as.number}}width_bucket(dq_value, ARRAY(SELECT dq_cut FROM dq_cuts ORDER BY 1)),
                           dq_value = ANY (ARRAY(SELECT dq_cut FROM dq_cuts WHERE dq_tied)){{/as.number}}
  ), dq_sizes AS (
    SELECT nullif(sum(dq_actual), 0)::float8 AS dq_n, nullif(sum(dq_expected), 0)::float8 AS dq_m, count(*) AS dq_k FROM dq_bins
  )
  SELECT (dq_psi - dq_chance > {{max_psi}}) IS TRUE,
         jsonb_build_object('psi', dq_psi, 'by_chance', dq_chance, 'bins', dq_k) AS observed,
         'PSI ' || dq_psi || ', of which chance explains ' || least(dq_chance, dq_psi) AS detail,
         dq_m IS NOT NULL AS enough_history
  FROM dq_sizes,
       LATERAL (SELECT round(sum(((dq_p - dq_q) * ln((dq_p + dq_half) / (dq_q + dq_half)))::numeric), 4),
                       round(((dq_k - 1) * (1 / dq_n + 1 / dq_m))::numeric, 4)
                FROM (SELECT dq_actual / dq_n, dq_expected / dq_m, 0.5 / least(dq_n, dq_m) FROM dq_bins)
                     AS dq_shares (dq_p, dq_q, dq_half)) AS dq_index (dq_psi, dq_chance)
message: "{{column}} is not distributed as it is in {{ref_table}}"
examples:
  - params: {column: status, as: category, ref_table: last_month, ref_column: status}
    tables: {last_month: [{status: PAID}, {status: PAID}, {status: PAID}, {status: NEW}]}
    rows: [{status: LOST}, {status: LOST}, {status: LOST}, {status: NEW}, {status: null}]
    outcome: held
  - params: {column: code, as: category, ref_table: last_month, ref_column: number, ref_where: number < 9}
    tables: {last_month: [{number: 1}, {number: 2}, {number: 9}, {number: 9}, {number: 9}, {number: 9}]}
    rows: [{code: "1"}, {code: "2"}, {code: "1"}, {code: "2"}, {code: ""}, {code: ""}, {code: ""}, {code: ""}]
    outcome: passed
  - params: {column: amount, as: number, bins: 4, ref_table: usual, ref_column: n}
    setup: CREATE TEMP TABLE usual AS SELECT generate_series(1, 100) AS n
    rows: [{amount: "7"}, {amount: "30"}, {amount: "60.5"}, {amount: "900"}, {amount: null}]
    outcome: passed
  - params: {column: amount, as: number, bins: 4, ref_table: usual, ref_column: n}
    setup: CREATE TEMP TABLE usual AS SELECT generate_series(1, 100) AS n
    rows: [{amount: 700}, {amount: 3000}, {amount: 6050}, {amount: 9000}]
    outcome: held
  - params: {column: amount, as: number, bins: 4, ref_table: usual, ref_column: n}
    setup: CREATE TEMP TABLE usual AS SELECT generate_series(1, 100) AS n
    rows: [{amount: "7,5"}, {amount: "30,5"}, {amount: "60,5"}, {amount: "90,5"}]
    outcome: held
  - params: {column: discount, as: number, ref_table: usual, ref_column: n}
    setup: CREATE TEMP TABLE usual AS SELECT 0 AS n FROM generate_series(1, 100)
    rows: [{discount: 5}, {discount: 5}, {discount: 9}]
    outcome: held
  - params: {column: amount, as: number, ref_table: usual, ref_column: n}
    tables: {usual: [{n: null}]}
    rows: [{amount: 5}]
    outcome: not_enough_history
