UPDATE dq.run_requests SET outcome = 'cancelled', finished_at = now() WHERE etl_job_name = {{1}} AND outcome IS NULL
