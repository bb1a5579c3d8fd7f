SELECT format('%s %s %s', etl_job_name, kind, run_id) AS suite, etl_job_name AS classname, name, element, left(cases.message, 1000) AS message,
       to_char(started_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS') AS timestamp,
       round(coalesce(extract(epoch FROM finished_at - started_at), 0), 3) AS time,
       row_number() OVER (suite ORDER BY is_rule, name COLLATE "C") AS place, count(*) OVER suite AS tests,
       count(*) FILTER (WHERE element = 'failure') OVER suite AS failures,
       count(*) FILTER (WHERE element = 'error') OVER suite AS errors,
       count(*) FILTER (WHERE element = 'skipped') OVER suite AS skipped
FROM dq.runs run
CROSS JOIN LATERAL (
    SELECT false, '(run)',
           CASE status WHEN 'held' THEN 'failure' WHEN 'failed' THEN 'error' WHEN 'running' THEN 'skipped' ELSE 'system-out' END,
           concat_ws(' ', initcap(status) || '.', run.message, rows_read || ' rows read, ' || rows_passed || ' passed, ' || rows_rejected || ' rejected.')
    UNION ALL
    SELECT true, dq_rule_id,
           CASE WHEN outcome = 'not_enough_history' THEN 'skipped' WHEN outcome = 'passed' THEN NULL
                WHEN outcome = 'held' OR severity = 'reject' THEN 'failure' ELSE 'system-out' END,
           concat(CASE WHEN outcome = 'not_enough_history' THEN 'Not enough history: '
                       WHEN rows_failed > 0 THEN format('%s of %s rows: ', rows_failed, rows_read) END, result.message)
    FROM dq.rule_results result WHERE result.run_id = run.run_id) AS cases (is_rule, name, element, message)
WHERE run_id IN ({{1}})
WINDOW suite AS (PARTITION BY run_id)
ORDER BY run_id, place
