-- A name that any job marks is masked in every table, which covers views and copies.
WITH marked AS (
    SELECT etl_job_name AS job, dq.sensitive_columns(etl_job_name) AS names
    FROM (SELECT etl_job_name FROM dq.etl_rt_daily_jobs UNION SELECT etl_job_name FROM dq.output_tables) jobs
), related AS (
    SELECT job, parse_ident(stage_table_name) AS stage
    FROM marked LEFT JOIN dq.etl_rt_daily_jobs ON etl_job_name = job
    WHERE names <> '{}'
      AND (parse_ident(stage_table_name) IN (ARRAY[{{2}}, {{3}}], ARRAY[{{3}}])
           OR parse_ident(load_params ->> 'table', false) IN (ARRAY[{{2}}, {{3}}], ARRAY[{{3}}])
           OR job IN (SELECT etl_job_name FROM dq.output_tables WHERE output_table::oid = {{1}}))
)
SELECT attname FROM pg_attribute profiled
WHERE attrelid = {{1}} AND attnum > 0 AND (
    lower(attname::text COLLATE "default") IN (SELECT lower(unnest(names)) FROM marked)
    OR EXISTS (
        SELECT FROM related
        WHERE dq.is_sensitive(job, attname::text COLLATE "default")
           -- An output's column that the stage lacks may be made from a sensitive one.
           OR NOT EXISTS (SELECT FROM pg_attribute source JOIN pg_class c ON c.oid = source.attrelid
                          WHERE relname = stage[cardinality(stage)]::name AND source.attname = profiled.attname
                            AND (cardinality(stage) = 1 OR relnamespace = to_regnamespace(quote_ident(stage[1]))))))
