SELECT runs.*, routed.*
FROM (SELECT count(*) FILTER (WHERE kind = 'run') AS run_count, count(*) FILTER (WHERE kind = 'replay') AS replay_count,
             count(*) FILTER (WHERE status = 'held') AS held_count, count(*) FILTER (WHERE status = 'failed') AS failed_count,
             count(*) > 0 AS has_runs, sum(rows_loaded) AS rows_loaded, current_user AS made_by, now() AS made_at
      FROM covered) runs,
     (SELECT count(*) AS batch_count, sum(rows_read) AS rows_read, sum(rows_passed) AS rows_passed, sum(rows_rejected) AS rows_rejected,
             sum(rows_duplicate) AS rows_duplicate, 100 * sum(rows_rejected) / nullif(sum(rows_read), 0) AS percent_rejected
      FROM counted) routed
