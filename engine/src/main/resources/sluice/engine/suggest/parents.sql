-- The columns that a stage column may refer to, the likeliest by name first. No table is read.
WITH child AS (
    SELECT name, regexp_replace(lower(name), '[^[:alnum:]]', '', 'g') AS plain FROM unnest({{2}}::text[]) name
), tables AS MATERIALIZED (
    SELECT c.oid, nspname, relname, reltuples, relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = {{1}}) AS near,
           regexp_replace(regexp_replace(lower(relname::text COLLATE "default"), '^(dim|ref|lkp|stg|tbl)_|(ies|es|s|y|e)$', '', 'g'), '[^[:alnum:]]', '', 'g') AS stem
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'm') AND NOT relispartition AND relispopulated AND c.oid <> {{1}}
      AND nspname !~ '^(pg_|information_schema$|dq$)'
      AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') AND NOT row_security_active(c.oid)
      AND c.oid NOT IN (SELECT output_table::oid FROM dq.output_tables)
      AND NOT EXISTS (SELECT FROM dq.etl_rt_daily_jobs
                      WHERE parse_ident(load_params ->> 'table', false) IN (ARRAY[nspname::text, relname::text] COLLATE "default", ARRAY[relname::text] COLLATE "default")
                        AND parse_ident(stage_table_name) IN (ARRAY[{{3}}, {{4}}], ARRAY[{{4}}]))
), keys AS MATERIALIZED (
    SELECT * FROM (
        SELECT tables.*, attname, attnum, regexp_replace(lower(attname::text COLLATE "default"), '[^[:alnum:]]', '', 'g') AS plain,
               (attrelid, attnum) IN (SELECT indrelid, indkey[0] FROM pg_index WHERE indisunique AND indnkeyatts = 1 AND indpred IS NULL) AS declared
        FROM tables JOIN pg_attribute ON attrelid = tables.oid AND attnum > 0 AND NOT attisdropped) columns
    WHERE declared OR (reltuples < 2000000 AND (attnum = 1 OR (attnum <= 5 AND plain ~ '(id|code|key)$')))
), ranked AS (
    SELECT name, nspname, relname, attname, declared, by_table, by_column,
           row_number() OVER (PARTITION BY name ORDER BY by_table DESC, by_column DESC, near DESC, declared DESC, nspname, relname, attnum) AS place
    FROM child, keys, LATERAL (SELECT length(stem) > 2 AND strpos(child.plain, stem) > 0 AS by_table,
                                      child.plain = keys.plain AND child.plain NOT IN ('id', 'code', 'key', 'name', 'index') AS by_column) fit
    WHERE by_table OR by_column OR (near AND (declared OR keys.plain ~ 'code$'))
)
SELECT name, nspname, relname, attname, declared, by_table, by_column FROM ranked WHERE place <= 6 ORDER BY place, name
