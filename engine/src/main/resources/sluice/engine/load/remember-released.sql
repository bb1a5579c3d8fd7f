INSERT INTO dq.appended_rows (delivery, hashes, are_corrected)
SELECT delivery, array_agg(hash), is_corrected
FROM (SELECT dq_run_id, {{1}}, {{2}} FROM {{3}} AS dq_old JOIN {{4}} USING (dq_run_id, dq_reject_id)) AS released (run_id, original, corrected)
JOIN dq.loads USING (run_id),
LATERAL (VALUES (original, false), (nullif(corrected, original), true)) AS hashed (hash, is_corrected)
WHERE hashed_columns = {{5}} AND hash IS NOT NULL
GROUP BY delivery, is_corrected
