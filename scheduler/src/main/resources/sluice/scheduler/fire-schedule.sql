WITH fired AS (
    UPDATE dq.schedules SET next_fire_at = {{5}}
    WHERE cron_expression = {{1}} AND time_zone = {{2}} AND next_fire_at = {{3}}
    RETURNING etl_job_name)
INSERT INTO dq.run_requests (etl_job_name, reason, due_at, run_date)
SELECT etl_job_name, 'schedule', {{3}}, {{4}}
FROM fired JOIN dq.etl_rt_daily_jobs USING (etl_job_name)
ORDER BY etl_job_name
ON CONFLICT DO NOTHING
