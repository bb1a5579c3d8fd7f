SELECT covered.*, kind = 'replay' AS is_replay, rows_open + rows_held AS rows_waiting, rows_released, count(*) OVER () AS of_count
FROM covered LEFT JOIN dq.reject_counts USING (run_id) ORDER BY run_id DESC LIMIT 100
