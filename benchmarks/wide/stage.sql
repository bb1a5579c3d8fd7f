-- A wide, typed claims extract: 121 columns of integers, numerics, dates, booleans and codes, about 5% bad rows.
-- psql -v rows=1000000 -v seed=1 -f stage.sql
SET client_min_messages = warning;
DROP SCHEMA IF EXISTS yard CASCADE;
CREATE SCHEMA yard;

CREATE FUNCTION yard.draw(line bigint, salt int, below int) RETURNS int LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN abs(hashint8extended(line, :seed * 1000 + salt) % below);

CREATE TABLE yard.policies AS SELECT n AS policy_id FROM generate_series(1, 500000) n;
ALTER TABLE yard.policies ADD PRIMARY KEY (policy_id);

-- Fault number i spoils column i. Codes have from ten to a million distinct values.
SELECT format($create$
    CREATE TABLE yard.source AS
    SELECT line_no, CASE WHEN fault > 2480 THEN line_no / 2 ELSE line_no END AS claim_id,
           CASE fault WHEN 0 THEN -1 ELSE 1 + yard.draw(line_no, 0, 500000) END AS policy_id, %s
    FROM generate_series(1::bigint, %s) line_no, LATERAL (SELECT yard.draw(line_no, 999, 2500) AS fault) drawn
    $create$,
    string_agg(format(CASE
        WHEN i <= 30 THEN 'CASE fault WHEN %1$s THEN -1 ELSE yard.draw(line_no, %1$s, 1000) END AS count_%1$s'
        WHEN i <= 50 THEN '(CASE fault WHEN %1$s THEN 99999 ELSE yard.draw(line_no, %1$s, 500000) / 100.0 END)::numeric(9,2) AS amount_%1$s'
        WHEN i <= 70 THEN 'date ''2020-01-01'' + CASE fault WHEN %1$s THEN -9000 ELSE yard.draw(line_no, %1$s, 1500) END AS day_%1$s'
        WHEN i <= 78 THEN 'CASE WHEN fault <> %1$s THEN yard.draw(line_no, %1$s, 2) = 0 END AS flag_%1$s'
        ELSE 'CASE fault WHEN %1$s THEN ''?'' ELSE ''K%1$s-'' || yard.draw(line_no, %1$s, %2$s) END AS code_%1$s' END,
        i, (10 ^ (1 + i % 6))::int), ', ' ORDER BY i),
    :rows)
FROM generate_series(1, 118) i \gexec
ANALYZE yard.source, yard.policies;
