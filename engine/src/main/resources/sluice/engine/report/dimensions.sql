SELECT coalesce(dimension, 'none') AS dimension, count(DISTINCT dq_rule_id) AS rule_count, sum(rows_failed) AS rows_failed,
       100 * sum(rows_failed) / nullif(max(sum(rows_failed)) OVER (), 0) AS bar, count(*) OVER () AS of_count
FROM counted JOIN dq.rule_results USING (run_id) GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 20
