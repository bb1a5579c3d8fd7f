CREATE OR REPLACE FUNCTION dq.is_sensitive(job text, column_name text) RETURNS boolean LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM dq.etl_rt_daily_jobs, unnest(sensitive_columns) name
               WHERE etl_job_name = job AND lower(name) = lower(column_name));
COMMENT ON FUNCTION dq.is_sensitive IS 'Whether a column''s values must be shown as ***.';
