-- The run's status decides, not its worker's word: a commit can get through as the connection breaks.
WITH ended AS (
    SELECT request.request_id, run.status,
           run.status = 'failed' AND {{2}} = 'TRANSIENT' AND request.retries < job.max_retries AS retry,
           -- The limit is for a job that itself brings down the process or the server.
           run.status = 'failed' AND {{2}} = 'INTERRUPTED' AND request.takeovers < 20 AS take_over,
           least(job.retry_delay * 2 ^ request.retries, greatest(job.retry_delay, interval '1 hour')) AS back_off
    FROM dq.run_requests request
    JOIN dq.runs run USING (run_id)
    JOIN dq.etl_rt_daily_jobs job ON job.etl_job_name = request.etl_job_name
    WHERE request.run_id = {{1}} AND run.status <> 'running')
UPDATE dq.run_requests request
SET retries = retries + retry::int,
    takeovers = takeovers + take_over::int,
    not_before = CASE WHEN retry THEN now() + back_off ELSE now() END,
    run_id = CASE WHEN NOT (retry OR take_over) THEN run_id END,
    outcome = CASE WHEN NOT (retry OR take_over) THEN status END,
    finished_at = CASE WHEN NOT (retry OR take_over) THEN now() END
FROM ended
WHERE request.request_id = ended.request_id AND request.run_id = {{1}} AND request.outcome IS NULL
