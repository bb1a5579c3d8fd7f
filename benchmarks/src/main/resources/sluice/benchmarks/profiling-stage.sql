CREATE TABLE stage.orders AS
SELECT 'O' || n AS order_id, 'C' || abs(hashint4(n)) % 100000 AS customer_id, 'SKU-' || abs(hashint4(n + 1)) % 3000 AS sku,
       (date '2022-01-01' + abs(hashint4(n + 2)) % 1000)::text AS ordered, (1 + abs(hashint4(n + 3)) % 40)::text AS quantity,
       (abs(hashint4(n + 4)) % 90000 / 100.0)::numeric(7, 2)::text AS price, (ARRAY['EUR', 'USD', 'GBP'])[1 + n % 3] AS currency,
       (ARRAY['new', 'paid', 'shipped', 'returned', NULL])[1 + abs(hashint4(n + 5)) % 5] AS status,
       'buyer' || abs(hashint4(n + 6)) % 800000 || '@example.com' AS email, lpad((abs(hashint4(n + 7)) % 30000)::text, 5, '0') AS postal_code,
       (n % 2 = 0)::text AS is_gift, n % 900 || ' ' || left(md5(n::text), 10) || ' Street' AS street
FROM generate_series(1, {{1}}) n
