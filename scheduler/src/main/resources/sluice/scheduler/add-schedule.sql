INSERT INTO dq.schedules (etl_job_name, cron_expression, time_zone, next_fire_at, schedule_error)
SELECT etl_job_name, cron_expression, time_zone, {{3}}, {{4}}
FROM dq.etl_rt_daily_jobs
WHERE is_active AND NOT is_paused AND cron_expression = {{1}} AND time_zone = {{2}}
ON CONFLICT DO NOTHING
