WITH chosen AS MATERIALIZED (
    SELECT request.request_id, request.etl_job_name
    FROM dq.run_requests request
    WHERE request.outcome IS NULL AND request.run_id IS NULL AND request.not_before <= now()
      AND request.request_id = (SELECT min(request_id) FROM dq.run_requests
                                WHERE etl_job_name = request.etl_job_name AND outcome IS NULL)
      AND (SELECT CASE
               WHEN job.is_paused THEN false
               WHEN coalesce(cardinality(job.depends_on), 0) = 0 THEN true
               -- The run refuses a cycle, where waiting would never end.
               WHEN job.etl_job_name IN (SELECT dq.ancestors(job.etl_job_name)) THEN true
               ELSE NOT EXISTS (
                   SELECT FROM dq.job_status ancestor
                   WHERE ancestor.etl_job_name = ANY (ARRAY(SELECT dq.ancestors(job.etl_job_name)))
                     AND (ancestor.last_status = 'running' OR (ancestor.due_at IS NOT NULL AND NOT ancestor.is_paused)))
           END
           FROM dq.etl_rt_daily_jobs job WHERE job.etl_job_name = request.etl_job_name)
    ORDER BY request.not_before, request.request_id
    LIMIT 1
    FOR UPDATE SKIP LOCKED),
-- A stage has one content, so the run that is about to read it answers every request made so far.
merged AS (
    UPDATE dq.run_requests SET outcome = 'merged', finished_at = now()
    WHERE request_id IN (
        SELECT later.request_id FROM dq.run_requests later
        WHERE later.etl_job_name = (SELECT etl_job_name FROM chosen) AND later.request_id > (SELECT request_id FROM chosen)
          AND later.outcome IS NULL AND later.run_id IS NULL
        FOR UPDATE SKIP LOCKED)
    RETURNING request_id, run_date, batch_id)
UPDATE dq.run_requests
-- If this worker dies before its run is on record, another takes the request after this long.
SET not_before = now() + interval '10 seconds',
    run_date = coalesce((SELECT run_date FROM merged ORDER BY request_id DESC LIMIT 1), run_date),
    batch_id = coalesce((SELECT batch_id FROM merged WHERE batch_id IS NOT NULL ORDER BY request_id DESC LIMIT 1), batch_id),
    retries = CASE WHEN EXISTS (TABLE merged) THEN 0 ELSE retries END
WHERE request_id = (SELECT request_id FROM chosen)
RETURNING etl_job_name, run_date, batch_id, request_id
