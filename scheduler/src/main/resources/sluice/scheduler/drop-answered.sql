-- A child that someone else has started since its parents published needs no run of ours.
UPDATE dq.run_requests SET outcome = 'merged', finished_at = now()
WHERE request_id IN (
    SELECT request_id FROM dq.run_requests request
    WHERE outcome IS NULL AND run_id IS NULL AND reason = 'parents' AND retries + takeovers = 0
      AND due_at < (SELECT last_started_at FROM dq.etl_rt_daily_jobs WHERE etl_job_name = request.etl_job_name)
      -- One that took over later requests still owes them a run.
      AND NOT EXISTS (SELECT FROM dq.run_requests
                      WHERE etl_job_name = request.etl_job_name AND request_id > request.request_id AND outcome = 'merged')
    FOR UPDATE SKIP LOCKED)
