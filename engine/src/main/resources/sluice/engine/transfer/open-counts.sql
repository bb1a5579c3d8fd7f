-- A query for each reject table that the job has used.
SELECT format('SELECT dq_run_id, count(*) FROM %s WHERE dq_status = ''open'' AND dq_run_id = ANY (%L) GROUP BY 1',
              dq.reject_table_of(run), array_agg(run_id))
FROM dq.run_log run
WHERE etl_job_name = ANY (dq.names_of({{1}})) AND kind = 'run' AND rows_rejected > 0 AND dq.why_unreadable(run) = ''
GROUP BY dq.reject_table_of(run)
