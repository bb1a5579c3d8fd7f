-- product has 10,000 distinct values: 8,000 names, 1,000 of them also in capitals and 1,000 also misspelt.
CREATE TABLE stage.products AS
SELECT n, translate(left(md5(n::text), 14), '0123456789', 'ghklmnprst') AS name FROM generate_series(0, 7999) n;
CREATE TABLE stage.orders AS
SELECT i::text AS id, CASE WHEN k >= 9000 THEN overlay(name PLACING 'z' FROM 5) WHEN k >= 8000 THEN upper(name) ELSE name END AS product,
       (i % 503)::text AS quantity, (i % 9973 / 100.0)::numeric(8,2)::text AS price, (date '2024-01-01' + i % 365)::text AS ordered,
       'buyer' || i % 200003 || '@example.com' AS email, (ARRAY['NEW', 'PAID', 'SENT'])[i % 3 + 1] AS status
FROM generate_series(1, :rows) i, LATERAL (SELECT i % 10000 AS k) spelling JOIN stage.products ON n = k % 8000 ORDER BY i;
INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, rule_params) VALUES
    ('DUP', 'stage.orders', 'De_Dupe_Check', '{"keys": ["id"]}'),
    ('KEY', 'stage.orders', 'Not_Null', '{"columns": ["id", "product"]}'),
    ('QUANTITY', 'stage.orders', 'Range', '{"column": "quantity", "min": 1, "max": 500}'),
    ('PRICE', 'stage.orders', 'Format', '{"column": "price", "as": "decimal"}'),
    ('DATE', 'stage.orders', 'Format', '{"column": "ordered", "date_format": "YYYY-MM-DD"}'),
    ('EMAIL', 'stage.orders', 'Format', '{"column": "email", "as": "email"}'),
    ('STATUS', 'stage.orders', 'Allowed_Values', '{"column": "status", "values": ["NEW", "PAID", "SENT"]}');
