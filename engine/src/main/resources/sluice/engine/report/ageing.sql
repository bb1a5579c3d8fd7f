SELECT age_band, sum(rows_open) AS rows_open, sum(rows_held) AS rows_held, min(waiting_since)::date AS oldest
FROM dq.reject_ageing WHERE {{1}} GROUP BY age_band ORDER BY min(age_days)
