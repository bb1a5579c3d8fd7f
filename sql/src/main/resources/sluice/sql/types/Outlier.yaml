dq_rule_type: Outlier
kind: set
dimension: accuracy
description: >-
  A number is not far from the others in the batch, or in its group. A value that is not a number fails. Where so many
  values are equal that the IQR or MAD is zero, the standard deviation takes its place, so that not every other value
  is an outlier. Where all are equal, none is.
parameters:
  column: {type: column, description: The column to check.}
  method:
    type: choice
    options: [mad, iqr, z_score]
    default: mad
    description: >-
      `mad` counts scaled median absolute deviations from the median, `iqr` interquartile ranges beyond the quartiles,
      and `z_score` standard deviations from the mean, which outliers themselves inflate.
  threshold: {type: number, optional: true, description: "How many of those are allowed. By default 3.5 for `mad`, 1.5 for `iqr` and 3 for `z_score`."}
  keys: {type: columns, optional: true, description: Each key's rows are judged by themselves.}
  min_rows: {type: integer, default: 5, description: Fewer numbers than this are too few to have an outlier.}
# The mean and deviation are summed as numeric, because a floating-point sum depends on the order of the rows.
# Quartiles lie 0.6745 deviations from the mean. A full join is never a nested loop, and the CASE keeps it a full one.
template: |
  WITH dq_numbers AS {{#column.is_number}}NOT{{/column.is_number}} MATERIALIZED (
    SELECT {{row}}, {{#keys}}{{key}}, {{/keys}} {{column.number}} AS dq_number
    FROM {{rows}} WHERE {{column.present}} {{#keys}}AND {{present}} {{/keys}}
  ), dq_groups AS (
    SELECT {{#keys}}{{key}}, {{/keys}} avg(dq_number) AS dq_mean, stddev_samp(dq_number) AS dq_deviation,
           {{#method.mad}}array_agg(dq.as_float(dq_number)) AS dq_sample,{{/method.mad}}
           {{#method.iqr}}percentile_cont(ARRAY[0.25, 0.75]) WITHIN GROUP (ORDER BY dq.as_float(dq_number))::numeric[] AS dq_quartiles,{{/method.iqr}}
           {{#threshold}}{{threshold}}{{/threshold}}
           {{^threshold}}{{#method.mad}}3.5{{/method.mad}}{{#method.iqr}}1.5{{/method.iqr}}{{#method.z_score}}3{{/method.z_score}}{{/threshold}} AS dq_limit
    FROM dq_numbers AS {{stage}}
    {{#keys}}{{#last}}GROUP BY {{keys.keys}}{{/last}}{{/keys}}
    HAVING count(dq_number) >= {{min_rows}}
  ), dq_fences AS MATERIALIZED (
    SELECT {{#keys}}{{key}}, {{/keys}}
           CASE WHEN dq_spread > 0 THEN dq_lower - dq_limit * dq_spread ELSE dq_mean - dq_deviations * dq_deviation END AS dq_low,
           CASE WHEN dq_spread > 0 THEN dq_upper + dq_limit * dq_spread ELSE dq_mean + dq_deviations * dq_deviation END AS dq_high
    FROM dq_groups AS {{stage}}, LATERAL (
      {{#method.mad}}SELECT median::numeric, median::numeric, spread::numeric, dq_limit FROM dq.median_and_spread(dq_sample) OFFSET 0{{/method.mad}}
      {{#method.iqr}}SELECT dq_quartiles[1], dq_quartiles[2], dq_quartiles[2] - dq_quartiles[1], 0.6745 * (1 + 2 * dq_limit){{/method.iqr}}
      {{#method.z_score}}SELECT dq_mean, dq_mean, dq_deviation, dq_limit{{/method.z_score}}
    ) AS dq_scale (dq_lower, dq_upper, dq_spread, dq_deviations)
  )
  SELECT {{row}} FROM dq_numbers AS {{stage}} NATURAL {{#keys}}{{#last}}FULL{{/last}}{{/keys}}{{^keys}}LEFT{{/keys}} JOIN dq_fences
  WHERE CASE WHEN dq_number IS NULL THEN true ELSE dq_number NOT BETWEEN dq_low AND dq_high END
message: "{{column}} is not a number, or is far from the others{{#keys}}{{#last}} of its {{keys}}{{/last}}{{/keys}}"
examples:
  - params: {column: amount}
    pass: [{amount: "10"}, {amount: "12"}, {amount: "11"}, {amount: "9"}, {amount: "14"}, {amount: null}]
    fail: [{amount: "1200"}, {amount: abc}]
  - params: {column: amount, method: iqr, keys: [currency]}
    pass:
      - {currency: EUR, amount: 10}
      - {currency: EUR, amount: 11}
      - {currency: EUR, amount: 12}
      - {currency: EUR, amount: 13}
      - {currency: JPY, amount: 1500}
      - {currency: JPY, amount: 1}
      - {currency: null, amount: 99999}
    fail: [{currency: EUR, amount: 17}]
  - params: {column: amount, method: z_score, threshold: 2}
    types: {amount: double precision}
    pass: [{amount: 1}, {amount: 2}, {amount: 1}, {amount: 2}, {amount: 1}, {amount: 2}]
    fail: [{amount: 50}, {amount: NaN}, {amount: Infinity}]
  - params: {column: quantity, threshold: 2}
    pass: [{quantity: 1}, {quantity: 1}, {quantity: 1}, {quantity: 1}, {quantity: 1}, {quantity: 2}]
    fail: [{quantity: 900}]
  - params: {column: quantity, method: iqr}
    pass: [{quantity: 1}, {quantity: 1}, {quantity: 1}, {quantity: 1}, {quantity: 2}]
  - params: {column: price}
    pass: [{price: 0.1}, {price: 0.1}, {price: 0.1}, {price: 0.1}, {price: 0.1}]
  - params: {column: amount, keys: [shop]}
    pass: [{shop: A, amount: "1e-999"}, {shop: A, amount: "1"}, {shop: A, amount: "2"}, {shop: A, amount: "3"}]
    fail: [{shop: A, amount: "1e999"}, {shop: B, amount: abc}]
