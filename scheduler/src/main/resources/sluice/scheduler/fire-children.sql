INSERT INTO dq.run_requests (etl_job_name, reason, due_at, run_date, not_before)
-- The delay lets a sluice run of both parent and child start the child itself.
SELECT child.etl_job_name, 'parents', parents.finished_at, parents.run_date, now() + interval '1 second'
FROM dq.etl_rt_daily_jobs child
CROSS JOIN LATERAL (
    SELECT max(run.finished_at) AS finished_at, min(run.finished_at) AS first_finished_at, max(run.run_date) AS run_date,
           bool_and(run.status IS NOT DISTINCT FROM 'published') AS published,
           -- After a daytime rerun of one parent, the night's child still waits for that parent's own run.
           bool_or(run.finished_at < now() - interval '1 hour'
                   AND (schedule.next_fire_at - now() < least(now() - run.finished_at, interval '12 hours')
                        -- Firing moves next_fire_at on before the run begins.
                        OR schedule.etl_job_name IN (SELECT etl_job_name FROM dq.run_requests WHERE outcome IS NULL)))
               AS one_is_coming
    FROM unnest(child.depends_on) named (etl_job_name)
    LEFT JOIN dq.etl_rt_daily_jobs parent USING (etl_job_name)
    LEFT JOIN dq.schedules schedule USING (etl_job_name)
    LEFT JOIN dq.run_log run ON run.run_id = parent.last_run_id
    WHERE named.etl_job_name IS NOT NULL) parents
CROSS JOIN LATERAL (
    SELECT coalesce((SELECT started_at FROM dq.run_log WHERE etl_job_name = child.etl_job_name AND status = 'published' AND kind = 'run'
                     ORDER BY run_id DESC LIMIT 1), '-infinity') AS started_at) last_published
WHERE cardinality(child.depends_on) > 0 AND child.is_active AND NOT child.is_paused AND parents.published
  -- Of parents spread round the clock one is always coming, so the child waits for 12 hours at most.
  AND (parents.one_is_coming IS NOT TRUE
       OR child.depends_on <@ ARRAY(
           SELECT etl_job_name FROM dq.run_log
           WHERE etl_job_name = ANY (child.depends_on) AND status = 'published' AND kind = 'run'
             AND finished_at BETWEEN last_published.started_at AND now() - interval '12 hours'))
  AND parents.finished_at > coalesce(child.last_started_at, '-infinity')
  -- Every parent has something that the child has not yet published.
  AND parents.first_finished_at > last_published.started_at
  AND NOT EXISTS (SELECT FROM dq.run_requests
                  WHERE etl_job_name = child.etl_job_name
                    AND ((outcome IS NULL AND run_id IS NULL) OR (reason = 'parents' AND due_at = parents.finished_at)))
ORDER BY child.etl_job_name
ON CONFLICT DO NOTHING
