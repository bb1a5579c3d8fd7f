SELECT name, tone, sum(n) AS row_count, 100 * sum(n) / sum(sum(n)) OVER () AS percent
FROM counted LEFT JOIN dq.reject_counts USING (run_id),
LATERAL (VALUES
    (1, 'Passed and published', 'good', CASE WHEN status = 'published' AND kind = 'run' THEN rows_passed END),
    (2, 'Released by a replay', 'fixed', CASE WHEN kind = 'run' THEN rows_released ELSE rows_passed END),
    (3, 'Passed, but the run was held', 'held', CASE WHEN status = 'held' THEN rows_passed END),
    (4, 'Rejected, in a held run', 'stuck', rows_held),
    (5, 'Rejected and still open', 'bad', CASE WHEN kind = 'run' THEN rows_open ELSE rows_rejected END),
    (6, 'Rejected and dismissed', 'closed', rows_dismissed),
    (7, 'Rejected, and superseded by a later run', 'closed', rows_superseded)) AS destination (place, name, tone, n)
WHERE n > 0 GROUP BY place, name, tone ORDER BY place
