-- Orders as a file load leaves them: text, but for id and loaded_at. About 2% of each column's values are bad.
-- There is a customer for every ten orders, 5,000 products and two years of dates, up to 2024-03-15.
SELECT setseed(0.5);

CREATE FUNCTION stage.spoil(good text, bad text) RETURNS text LANGUAGE sql
RETURN CASE WHEN random() < 0.02 THEN bad ELSE good END;

CREATE FUNCTION stage.with_gtin_digit(body text) RETURNS text LANGUAGE sql
RETURN body || (SELECT (1000 - sum(substr(reverse(body), i, 1)::int * (1 + i % 2 * 2))) % 10
                FROM generate_series(1, length(body)) i);

-- Three years of daily runs, for the types that read the job's history.
INSERT INTO dq.run_log (etl_job_name, status, rows_read, rows_passed, rows_rejected, run_date, parameters, batch_digest,
                        source_columns, transaction_id)
SELECT 'orders', 'published', 1000 + n % 9, 990 + n % 9, 10, date '2024-03-15' - n, '{}', n, '{"id": "bigint"}', 0
FROM generate_series(1095, 1, -1) n;
INSERT INTO dq.rule_results (run_id, dq_rule_id, rule_version, severity, outcome, rows_failed, rows_errored, message, observed, rule_sql)
SELECT run_id, 'NULLS', 1, 'reject', 'passed', 0, 0, '', '{"measure": "missing shipped_on", "value": 1}', '' FROM dq.run_log;
ANALYZE dq.run_log, dq.rule_results;

CREATE TABLE stage.customers AS
SELECT id,
       first_name || ' ' || last_name AS name,
       lower(last_name) || id || '@example.com' AS email,
       '+49 30 ' || 1000000 + id * 7 AS phone,
       (ARRAY['Berlin', 'Hamburg', 'München', 'Paris', 'Lyon', 'Chicago', 'Boston', 'Amsterdam'])[place] AS city,
       (ARRAY['DE', 'DE', 'DE', 'FR', 'FR', 'US', 'US', 'NL'])[place] AS country,
       (ARRAY['EUR', 'EUR', 'EUR', 'EUR', 'EUR', 'USD', 'USD', 'EUR'])[place] AS currency,
       CASE WHEN place = 8 THEN 1000 + id % 3000 || ' AB' ELSE (10000 + id % 8191 * 9)::text END AS postal_code,
       date '1945-01-01' + (random() * 21000)::int AS born_on,
       'DE' || to_char(98 - (account || '131400')::numeric % 97, 'FM00') || account AS iban,
       card || (SELECT (1000 - sum(digit / 10 + digit % 10)) % 10
                FROM (SELECT substr(card, i, 1)::int * (1 + i % 2) FROM generate_series(1, 15) i) digits (digit)) AS card
FROM (SELECT id,
             1 + id % 8 AS place,
             (ARRAY['Anna', 'Ben', 'Chloé', 'David', 'Emma', 'Farid', 'Grace', 'Hugo', 'Ines', 'Jonas', 'Karin'])[1 + id % 11] AS first_name,
             initcap(translate(left(md5(id::text), 8), '0123456789', 'aeioulmnrs')) AS last_name,
             '37040044' || 1000000000 + id::bigint * 7919 AS account,
             (400000000000000 + id::bigint * 104729)::text AS card
      FROM generate_series(1, :rows / 10) id) drawn;
ALTER TABLE stage.customers ADD PRIMARY KEY (id);

CREATE TABLE stage.products AS
SELECT id,
       'SKU-' || to_char(id, 'FM00000') AS sku,
       round((1 + random() * 200)::numeric, 2) AS price,
       stage.with_gtin_digit((400000000000 + id * 7919)::text) AS ean,
       stage.with_gtin_digit((978300000000 + id * 7919)::text) AS isbn
FROM generate_series(1, 5000) id;

CREATE TABLE stage.orders AS
SELECT n::bigint AS id,
       timestamptz '2024-03-15 00:00Z' - n * interval '50 milliseconds' AS loaded_at,
       stage.spoil('A' || n, 'A' || n - 1) AS order_id,
       stage.spoil(c.id::text, (c.id + :rows)::text) AS customer_id,
       stage.spoil((ARRAY['NEW', 'PAID', 'SHIPPED', 'CLOSED'])[1 + n % 4], 'TEST') AS status,
       stage.spoil(p.sku, lower(p.sku)) AS sku,
       stage.spoil(quantity::text, 'two') AS quantity,
       stage.spoil(net::text, net || '5') AS net,
       tax::text AS tax,
       (net + tax)::text AS total,
       stage.spoil((net + tax)::text, (net + tax + 1)::text) AS paid,
       stage.spoil(day::text, '2042-01-01') AS ordered_on,
       CASE WHEN n % 10 > 0 THEN (day + n % 5)::text END AS shipped_on,
       stage.spoil(c.born_on::text, 'unknown') AS born_on,
       stage.spoil(c.name, c.name || ' ') AS customer_name,
       stage.spoil(CASE WHEN n % 5 = 0 THEN upper(c.name) ELSE c.name END, 'Cash Sale') AS account_name,
       stage.spoil(c.city, 'KÃ¶ln') AS city,
       stage.spoil(c.country, 'UK') AS country,
       stage.spoil(c.currency, 'EURO') AS currency,
       stage.spoil(c.postal_code, left(c.postal_code, 3)) AS postal_code,
       stage.spoil(c.email, replace(c.email, '@', ' at ')) AS email,
       stage.spoil(c.phone, 'n/a') AS phone,
       stage.spoil(c.iban, overlay(c.iban PLACING '9' FROM 5)) AS iban,
       stage.spoil(c.card, overlay(c.card PLACING '5' FROM 1)) AS card,
       stage.spoil(p.ean, overlay(p.ean PLACING '5' FROM 1)) AS ean,
       stage.spoil(p.isbn, overlay(p.isbn PLACING '4' FROM 4)) AS isbn,
       stage.spoil('10.' || n % 251 || '.' || n % 241 || '.' || n % 239, '10.0.0.' || 256 + n % 9) AS ip,
       stage.spoil('https://example.com/p/' || p.id || '?c=' || n % 97, 'example.com/p/' || p.id) AS url,
       stage.spoil('{"channel": "web", "visit": ' || n || '}', '{"channel": "web"') AS attributes,
       stage.spoil('Leave at door ' || n % 50000, E'Call\x07 about 123-45-6789') AS note,
       stage.spoil(CASE WHEN n % 2 = 0 THEN 'V' || n % 1000 END, CASE WHEN n % 2 = 1 THEN 'V1' END) AS voucher,
       CASE WHEN n % 2 = 1 THEN 'G' || n END AS gift_card,
       stage.spoil('W' || n % 12, CASE WHEN n % 3 = 0 THEN '' END) AS warehouse
FROM (SELECT n, 1 + floor(random() * (:rows / 10))::int AS customer, 1 + floor(random() * 5000)::int AS product,
             1 + floor(random() * 20)::int AS quantity, date '2024-03-15' - (random() * 730)::int AS day
      FROM generate_series(1, :rows) n) drawn
JOIN stage.customers c ON c.id = customer
JOIN stage.products p ON p.id = product,
LATERAL (SELECT price * quantity AS net, round(price * quantity * 0.19, 2) AS tax) amounts;
