-- For a request whose run never began. With no outcome it waits a moment, and costs no retry.
UPDATE dq.run_requests
SET not_before = now() + interval '1 second', outcome = {{2}}, finished_at = CASE WHEN {{2}}::text IS NOT NULL THEN now() END
WHERE request_id = {{1}} AND run_id IS NULL AND outcome IS NULL
