SELECT attname, dq.is_sensitive(etl_job_name, attname) OR NOT has_column_privilege(attrelid, attnum, 'SELECT')
FROM dq.run_log run JOIN pg_catalog.pg_attribute ON attrelid = dq.reject_table_of(run)
WHERE run_id = {{1}} AND attnum > 0 AND NOT attisdropped AND attname <> ALL ({{2}})
  AND (source_columns IS NULL OR source_columns ? attname)
ORDER BY attnum
