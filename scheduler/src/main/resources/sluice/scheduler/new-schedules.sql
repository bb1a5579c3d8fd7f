SELECT cron_expression, time_zone, array_agg(etl_job_name)
FROM dq.etl_rt_daily_jobs
WHERE is_active AND NOT is_paused AND btrim(cron_expression) <> ''
  AND etl_job_name NOT IN (SELECT etl_job_name FROM dq.schedules)
GROUP BY cron_expression, time_zone
