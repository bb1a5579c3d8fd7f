-- From the history, so that a deleted job's rejects stay masked. A mark on any job of a stage holds for them all.
CREATE OR REPLACE FUNCTION dq.sensitive_columns(job text) RETURNS text[] LANGUAGE sql STABLE SECURITY DEFINER
RETURN ARRAY(
    SELECT DISTINCT name
    FROM (SELECT definition FROM dq.job_history WHERE etl_job_name = job ORDER BY job_version DESC LIMIT 1) latest,
         LATERAL (SELECT jsonb_array_elements_text(nullif(definition -> 'sensitive_columns', 'null'))
                  UNION ALL
                  SELECT unnest(sensitive_columns) FROM dq.etl_rt_daily_jobs
                  WHERE sensitive_columns <> '{}'
                    AND parse_ident(stage_table_name) = parse_ident(definition ->> 'stage_table_name')) marked (name)
    WHERE name IS NOT NULL ORDER BY name);
COMMENT ON FUNCTION dq.sensitive_columns IS 'The columns that this job, or another on its stage, marks as sensitive.';

-- A column that the stage has lost is still in the reject table, and must stay marked.
CREATE OR REPLACE FUNCTION dq.unknown_sensitive_columns(job text) RETURNS text[] LANGUAGE sql STABLE SECURITY DEFINER
RETURN ARRAY(
    WITH stage AS (
        SELECT parse_ident(definition ->> 'stage_table_name') AS part
        FROM dq.job_history WHERE etl_job_name = job ORDER BY job_version DESC LIMIT 1
    ), tables AS (
        SELECT c.oid FROM stage, pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
        WHERE relname = part[cardinality(part)]::name AND (cardinality(part) = 1 OR nspname = part[1]::name)
        UNION ALL
        SELECT output_table FROM stage, dq.output_tables
        WHERE purpose = 'reject' AND (etl_job_name = job OR parse_ident(stage_table_name) = part)
    )
    SELECT name FROM unnest(dq.sensitive_columns(job)) name
    WHERE NOT EXISTS (SELECT FROM pg_catalog.pg_attribute
                      WHERE attrelid = ANY (ARRAY(TABLE tables)) AND attnum > 0 AND lower(attname::text COLLATE "default") = lower(name)));
COMMENT ON FUNCTION dq.unknown_sensitive_columns IS 'The marked names that neither the stage nor its reject table has.';

-- A column that is renamed keeps its old name in the reject table, and its mark moves on to the new one.
CREATE OR REPLACE FUNCTION dq.was_sensitive(job text, column_name text) RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER
RETURN EXISTS (SELECT FROM dq.job_history, jsonb_array_elements_text(nullif(definition -> 'sensitive_columns', 'null')) name
               WHERE etl_job_name = job AND lower(name) = lower(column_name))
   AND NOT coalesce((SELECT source_columns ? column_name FROM dq.run_log WHERE etl_job_name = job AND source_columns IS NOT NULL
                     ORDER BY run_id DESC LIMIT 1), false);
COMMENT ON FUNCTION dq.was_sensitive IS 'Whether a column was once marked, and has left the stage.';

CREATE OR REPLACE FUNCTION dq.is_sensitive(job text, column_name text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
DECLARE
        marked text[] := dq.sensitive_columns(job);
BEGIN
    IF dq.was_sensitive(job, column_name) THEN
        RETURN true;
    ELSIF marked = '{}' THEN
        RETURN false;
    END IF;
    RETURN lower(column_name) IN (SELECT lower(unnest(marked))) OR dq.unknown_sensitive_columns(job) <> '{}';
END $$;
COMMENT ON FUNCTION dq.is_sensitive IS 'Whether a column''s values must be shown as ***. While a marked name is misspelt, every column''s must.';
