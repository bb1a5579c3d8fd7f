WITH running AS (SELECT run_id FROM dq.runs WHERE etl_job_name = {{1}} AND status = 'running'),
     recorded AS (INSERT INTO dq.cancellations (run_id) TABLE running ON CONFLICT DO NOTHING)
TABLE running
