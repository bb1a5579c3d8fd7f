# Cases for the types that judge a row by other rows, and the batch types, over stage.sql. RuleCase describes the keys.
# The hand-written SQL guards a cast only where the column has values that would make it raise.

- dq_rule_type: Primary_Key
  rule_params: {columns: [order_id]}
  by_hand: |
    SELECT id FROM (SELECT id, order_id, count(*) OVER (PARTITION BY order_id) AS n FROM stage.orders) counted
    WHERE n > 1 OR order_id IS NULL OR btrim(order_id) = ''

- dq_rule_type: Unique_Against
  setup: |
    CREATE TABLE stage.earlier_orders AS SELECT CASE WHEN id % 50 = 0 THEN 'A' ELSE 'Z' END || id AS order_id FROM stage.orders;
    ANALYZE stage.earlier_orders
  rule_params: {columns: [order_id], ref_table: stage.earlier_orders, ref_columns: [order_id]}
  by_hand: |
    SELECT id FROM stage.orders o
    WHERE EXISTS (SELECT FROM stage.earlier_orders e WHERE e.order_id = o.order_id)

- dq_rule_type: Point_In_Time_Key
  setup: |
    CREATE TABLE stage.price_versions AS
    SELECT sku, since::date, (since + interval '3 months')::date AS until
    FROM stage.products, generate_series(timestamp '2022-01-01', '2024-01-01', '3 months') since;
    ANALYZE stage.price_versions
  rule_params: {columns: [sku], at: ordered_on, ref_table: stage.price_versions, ref_columns: [sku], valid_from: since, valid_to: until}
  by_hand: |
    SELECT id FROM stage.orders o
    WHERE NOT EXISTS (SELECT FROM stage.price_versions v
                      WHERE v.sku = o.sku AND o.ordered_on::date >= v.since AND (v.until IS NULL OR o.ordered_on::date < v.until))

# The more obvious self-join took seven minutes on 100,000 rows.
- dq_rule_type: Overlapping_Periods
  rule_params: {keys: [customer_id], start: ordered_on, end: shipped_on, ends: inclusive}
  by_hand: |
    SELECT id
    FROM (SELECT id, since, until, max(until) OVER earlier AS reach, lead(since) OVER earlier AS next
          FROM (SELECT id, customer_id, ordered_on::date AS since, coalesce(shipped_on::date, 'infinity') AS until
                FROM stage.orders) periods
          WINDOW earlier AS (PARTITION BY customer_id, since <= until ORDER BY since
                             ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)) reached
    WHERE until < since OR since <= reach OR next <= until

- dq_rule_type: Period_Gaps
  rule_params: {keys: [customer_id], start: ordered_on, end: shipped_on, max_gap: 200 days}
  by_hand: |
    SELECT id
    FROM (SELECT id, since, until,
                 max(until) FILTER (WHERE since <= until) OVER (
                   PARTITION BY customer_id ORDER BY since GROUPS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS reach
          FROM (SELECT id, customer_id, ordered_on::date AS since, coalesce(shipped_on::date, 'infinity') AS until
                FROM stage.orders) periods) reached
    WHERE until < since OR since > reach + 200

- dq_rule_type: Sequence_Gaps
  rule_params: {column: id, keys: [status], step: 4}
  by_hand: |
    SELECT id FROM (SELECT id, lag(id) OVER (PARTITION BY status ORDER BY id) AS previous FROM stage.orders) numbered
    WHERE id - previous > 4

- dq_rule_type: Functional_Dependency
  rule_params: {determinant: [customer_id], dependent: [city], fail: all}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE customer_id IN (SELECT customer_id FROM stage.orders GROUP BY 1 HAVING count(DISTINCT city) > 1)

- dq_rule_type: Outlier
  variant: z_score
  rule_params: {column: total, method: z_score}
  by_hand: |
    SELECT id FROM stage.orders, (SELECT avg(total::numeric) AS mean, stddev(total::numeric) AS deviation FROM stage.orders) usual
    WHERE abs(total::numeric - mean) > 3 * deviation

- dq_rule_type: Outlier
  variant: iqr by group
  rule_params: {column: total, method: iqr, keys: [currency]}
  by_hand: |
    SELECT id FROM stage.orders
    JOIN (SELECT currency, percentile_cont(0.25) WITHIN GROUP (ORDER BY total::numeric) AS q1,
                 percentile_cont(0.75) WITHIN GROUP (ORDER BY total::numeric) AS q3
          FROM stage.orders GROUP BY 1) quartiles USING (currency)
    WHERE total::numeric NOT BETWEEN q1 - 1.5 * (q3 - q1) AND q3 + 1.5 * (q3 - q1)

- dq_rule_type: Outlier
  variant: mad
  rule_params: {column: total}
  by_hand: |
    WITH middle AS (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY total::numeric) AS median FROM stage.orders),
         spread AS (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY abs(total::numeric - median)) AS mad FROM stage.orders, middle)
    SELECT id FROM stage.orders, middle, spread WHERE abs(total::numeric - median) > 3.5 * 1.4826 * mad

# A case has one rule, so no row is rejected, and this times the search alone.
- dq_rule_type: Group_Reject
  setup: |
    INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule)
    VALUES ('OTHER', 'stage.orders', 'Row_Level_DQ_Reject', 'id % 50 = 0')
  rule_params: {keys: [order_id]}
  by_hand: |
    SELECT id FROM stage.orders
    WHERE order_id IN (SELECT order_id FROM stage.orders WHERE id % 50 = 0 AND btrim(order_id) <> '')

- dq_rule_type: Batch_Check
  dq_rule: SELECT sum(total::numeric) <> sum(paid::numeric) FROM stage.orders
  by_hand: SELECT FROM stage.orders HAVING sum(total::numeric) <> sum(paid::numeric)

- dq_rule_type: Row_Count
  rule_params: {max: 1000}
  by_hand: SELECT FROM stage.orders HAVING count(*) > 1000

- dq_rule_type: Freshness
  rule_params: {column: loaded_at, max_age: 1 day}
  by_hand: SELECT FROM stage.orders HAVING max(loaded_at) < date '2024-03-15' - 1

- dq_rule_type: Aggregate_Bounds
  rule_params: {column: quantity, aggregate: avg, max: 5}
  by_hand: SELECT FROM stage.orders WHERE quantity ~ '^-?[0-9]+([.][0-9]+)?$' HAVING avg(quantity::numeric) > 5

- dq_rule_type: Control_Total
  setup: CREATE TABLE stage.controls AS SELECT sum(total::numeric) AS total FROM stage.orders
  rule_params: {column: paid, ref_table: stage.controls, ref_column: total}
  by_hand: SELECT FROM stage.orders HAVING sum(paid::numeric) IS DISTINCT FROM (SELECT total FROM stage.controls)

- dq_rule_type: Distribution_Drift
  variant: category
  rule_params: {column: country, as: category, ref_table: stage.customers, ref_column: country}
  by_hand: |
    SELECT
    FROM (SELECT country, count(*) / sum(count(*)) OVER () AS p FROM stage.orders GROUP BY 1) actual
    FULL JOIN (SELECT country, count(*) / sum(count(*)) OVER () AS q FROM stage.customers GROUP BY 1) expected USING (country)
    HAVING sum((coalesce(p, 0.0001) - coalesce(q, 0.0001)) * ln(coalesce(p, 0.0001) / coalesce(q, 0.0001))) > 0.25

- dq_rule_type: Distribution_Drift
  variant: number
  rule_params: {column: total, as: number, ref_table: stage.products, ref_column: price}
  by_hand: |
    WITH deciles AS (
      SELECT percentile_disc('{0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9}'::float8[]) WITHIN GROUP (ORDER BY price) AS cuts FROM stage.products)
    SELECT
    FROM (SELECT count(*) / sum(count(*)) OVER () AS p FROM stage.orders, deciles GROUP BY width_bucket(total::numeric, cuts)) actual
    HAVING sum((p - 0.1) * ln(p / 0.1)) > 0.25

# These read the runs that stage.sql records.
- dq_rule_type: Volume_Anomaly
  by_hand: |
    SELECT
    FROM (SELECT avg(rows_read) AS mean, stddev(rows_read) AS deviation FROM dq.runs
          WHERE etl_job_name = 'orders' AND status = 'published' AND date '2024-03-15' - run_date IN (7, 14, 21, 28)) usual
    WHERE abs((SELECT count(*) FROM stage.orders) - mean) > 4 * deviation

- dq_rule_type: Null_Rate_Anomaly
  rule_params: {column: shipped_on}
  by_hand: |
    SELECT FROM stage.orders
    HAVING 100.0 * count(*) FILTER (WHERE shipped_on IS NULL OR btrim(shipped_on) = '') / count(*) > 2 + (
      SELECT avg((observed ->> 'value')::numeric) FROM dq.runs JOIN dq.rule_results USING (run_id)
      WHERE dq_rule_id = 'NULLS' AND status = 'published' AND date '2024-03-15' - run_date IN (7, 14, 21, 28))

# By hand, the flags would be counted on the stage. A column with no NULL stands in for them.
- dq_rule_type: Reject_Rate_Anomaly
  by_hand: |
    SELECT FROM stage.orders
    HAVING 100.0 * count(*) FILTER (WHERE status IS NULL) / count(*) > 2 + (
      SELECT avg(100.0 * rows_rejected / rows_read) FROM dq.runs
      WHERE etl_job_name = 'orders' AND status = 'published' AND date '2024-03-15' - run_date IN (7, 14, 21, 28))

- dq_rule_type: Schema_Drift
  by_hand: |
    SELECT FROM information_schema.columns WHERE table_schema = 'stage' AND table_name = 'orders'
    HAVING jsonb_object_agg(column_name, data_type) <> (
      SELECT source_columns FROM dq.runs WHERE etl_job_name = 'orders' AND status = 'published' ORDER BY run_id DESC LIMIT 1)
