-- An example's own run is number 0, so these come before it, use up no real number, and mix with no real job's runs.
WITH earlier AS (
    SELECT -row_number() OVER (ORDER BY days_ago::integer) AS run_id, {{2}}::date - days_ago::integer AS run_date, run,
           coalesce((run ->> 'rows_read')::bigint, 1) AS rows_read,
           coalesce((run ->> 'rows_rejected')::bigint, 0) AS rows_rejected
    FROM jsonb_array_elements({{3}}) AS run, jsonb_array_elements_text(run -> 'days_ago') AS days_ago
), logged AS (
    INSERT INTO dq.run_log (run_id, etl_job_name, status, rows_read, rows_passed, rows_rejected, run_date, parameters,
                            batch_digest, source_columns, transaction_id)
    OVERRIDING SYSTEM VALUE
    SELECT run_id, {{1}}, 'published', rows_read, rows_read - rows_rejected, rows_rejected, run_date, '{}',
           run_id, run -> 'source_columns', 0
    FROM earlier
)
INSERT INTO dq.rule_results (run_id, dq_rule_id, rule_version, severity, outcome, rows_failed, rows_errored, message,
                             observed, rule_sql)
SELECT run_id, 'example', 0, 'reject', 'passed', 0, 0, '', run -> 'observed', '' FROM earlier
