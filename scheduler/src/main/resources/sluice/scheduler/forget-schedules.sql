-- Processes take turns. One that froze during its turn would stop every schedule, so the server cuts it off.
SET LOCAL idle_in_transaction_session_timeout = '15s';
SELECT pg_advisory_xact_lock(hashtextextended('sluice timetable', 0));
DELETE FROM dq.schedules schedule
WHERE NOT EXISTS (
    SELECT FROM dq.etl_rt_daily_jobs job
    WHERE (job.etl_job_name, job.cron_expression, job.time_zone)
          = (schedule.etl_job_name, schedule.cron_expression, schedule.time_zone)
      AND job.is_active AND NOT job.is_paused)
