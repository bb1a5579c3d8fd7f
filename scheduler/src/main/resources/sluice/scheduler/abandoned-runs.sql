-- A live worker settles its own request within the delay, and knows whether the failure is worth a retry.
SELECT run_id
FROM dq.run_requests request
WHERE outcome IS NULL AND run_id IS NOT NULL
  AND (SELECT finished_at FROM dq.run_log WHERE run_id = request.run_id) < now() - interval '3 seconds'
ORDER BY run_id
