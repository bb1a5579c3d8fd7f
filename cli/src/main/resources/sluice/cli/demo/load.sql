-- Two demos at once take turns.
SELECT pg_advisory_xact_lock(hashtextextended('sluice job demo_orders', 0));
CREATE SCHEMA IF NOT EXISTS demo;
CREATE TABLE IF NOT EXISTS demo.customers (customer_id integer PRIMARY KEY, name text NOT NULL);
CREATE TABLE IF NOT EXISTS demo.orders (
    order_id text, customer_id text, buyer text, ordered_on text, updated_at text, quantity text, price text,
    currency text, email text);
TRUNCATE demo.customers, demo.orders;

INSERT INTO demo.customers
SELECT row_number() OVER (ORDER BY place, trade), place || ' ' || trade
FROM unnest('{Harbour,Münster,Northgate,São Paulo,Riverside,Old Town,Lakeview,Kyōto}'::text[]) place,
     unnest('{Bakery,Hardware,Café,Books,Cycles}'::text[]) trade;

-- An extract as it comes from a file: all text, with about one row in twelve spoilt in some way.
INSERT INTO demo.orders (order_id, customer_id, buyer, ordered_on, updated_at, quantity, price, currency, email)
SELECT CASE fault WHEN 1 THEN '' ELSE 'SO-' || (10000 + n) END,
       CASE fault WHEN 2 THEN '9999' WHEN 3 THEN 'unknown' ELSE customer_id::text END,
       CASE WHEN fault = 4 THEN 'Walk-in' WHEN n % 9 = 0 THEN upper(name) WHEN n % 11 = 0 THEN left(name, -1) ELSE name END,
       CASE fault WHEN 5 THEN '2024-02-30' WHEN 6 THEN to_char(day, 'DD/MM/YYYY') ELSE day::text END,
       day || ' 09:00',
       CASE fault WHEN 7 THEN 'two' WHEN 8 THEN '900' WHEN 9 THEN '750' ELSE (1 + n % 24)::text END,
       CASE fault WHEN 9 THEN '-4.50' WHEN 10 THEN '12,50 EUR' ELSE (3 + n % 80) || '.' || (10 + n % 90) END,
       CASE fault WHEN 11 THEN 'usd' ELSE ('{EUR,USD,GBP}'::text[])[1 + n % 3] END,
       CASE fault WHEN 12 THEN 'orders at example.com' ELSE 'orders' || customer_id || '@example.com' END
FROM generate_series(1, 5000) n
JOIN demo.customers ON customer_id = 1 + n % 40,
LATERAL (SELECT abs(hashint4(n)) % 160 AS fault, date '2024-03-01' + n % 28 AS day) chosen;

-- The source sent some orders twice, the second time corrected.
INSERT INTO demo.orders (order_id, customer_id, buyer, ordered_on, updated_at, quantity, price, currency, email)
SELECT order_id, customer_id, buyer, ordered_on, replace(updated_at, '09:00', '17:30'), '3', price, currency, email
FROM demo.orders WHERE order_id LIKE '%77';

INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, app_group_name, stage_table_name, max_reject_percent)
VALUES ('demo_orders', 'demo', 'demo.orders', 20) ON CONFLICT DO NOTHING;

DELETE FROM dq.etl_dq_master WHERE dq_rule_id LIKE 'DEMO-%' AND stage_table_name = 'demo.orders';
INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, severity, dq_rule, rule_params, description)
SELECT 'DEMO-' || id, 'demo.orders', type, severity, rule, params::jsonb, description FROM (VALUES
    ('DUP', 'De_Dupe_Check', 'reject', NULL, '{"keys": ["order_id"], "order_by": "updated_at DESC"}', NULL),
    ('KEY', 'Not_Null', 'reject', NULL, '{"columns": ["order_id"]}', NULL),
    ('CUST', 'Foreign_Key', 'reject', NULL,
     '{"columns": ["customer_id"], "ref_table": "demo.customers", "ref_columns": ["customer_id"]}', NULL),
    ('DATE', 'Format', 'reject', NULL, '{"column": "ordered_on", "date_format": "YYYY-MM-DD"}', NULL),
    ('QTY', 'Row_Level_DQ_Reject', 'reject', 'quantity::int > {{max_quantity}}', '{"max_quantity": 500}', 'quantity is too large'),
    ('PRICE', 'Range', 'reject', NULL, '{"column": "price", "min": 0}', NULL),
    ('CUR', 'Allowed_Values', 'reject', NULL, '{"column": "currency", "values": ["EUR", "USD", "GBP"]}', NULL),
    ('MAIL', 'Format', 'warn', NULL, '{"column": "email", "as": "email"}', NULL),
    ('NAME', 'Row_Level_DQ_Reject', 'warn',
     'EXISTS (SELECT FROM demo.customers c WHERE c.customer_id::text = orders.customer_id AND NOT dq.fuzzy_match(c.name, buyer, 0.8))',
     '{}', 'buyer is unlike the customer''s name')
) rules (id, type, severity, rule, params, description);
