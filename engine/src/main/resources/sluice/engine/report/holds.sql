SELECT run_id, etl_job_name, run_date, status, message, approved_by, person, approved_at, reason,
       (SELECT min(later.run_id) FROM dq.run_log later
        WHERE later.etl_job_name = run.etl_job_name AND later.approved_run_id = run.run_id AND later.status = 'published') AS published_by,
       count(*) OVER () AS of_count
FROM dq.runs run LEFT JOIN {{1}} approval USING (run_id)
WHERE run_id IN (SELECT run_id FROM covered WHERE status IN ('held', 'failed') UNION SELECT approved_run_id FROM covered)
ORDER BY run_id DESC LIMIT 100
