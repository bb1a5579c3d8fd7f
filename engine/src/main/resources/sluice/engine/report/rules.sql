SELECT ranked.*, severity, message, result.dimension, dq_rule_type, dq_rule, nullif(rule_params, '{}')::text AS rule_params,
       rule_version, changed_by, changed_at, severity = 'warn' AS only_warns, first_version < rule_version AS has_changed,
       100 * ranked.rows_failed / nullif(max(ranked.rows_failed) OVER (), 0) AS bar
FROM (SELECT etl_job_name, dq_rule_id, max(run_id) AS run_id, min(rule_version) AS first_version,
             sum(rows_failed) AS rows_failed, nullif(sum(rows_errored), 0) AS rows_errored,
             100 * sum(rows_failed) / nullif(sum(rows_read), 0) AS percent_failed,
             bool_or(outcome = 'held') AS has_held, bool_or(outcome = 'warned') AS has_warned,
             bool_and(outcome = 'not_enough_history') AS lacks_history, bool_and(outcome = 'passed') AS has_passed,
             max(run_id) FILTER (WHERE rows_failed > 0 AND severity = 'reject' AND kind = 'run') AS sample_run_id,
             count(*) OVER () AS of_count
      FROM counted JOIN dq.rule_results USING (run_id) GROUP BY etl_job_name, dq_rule_id
      ORDER BY has_held DESC, rows_failed DESC, has_warned DESC, etl_job_name, dq_rule_id LIMIT 200) ranked
JOIN dq.rule_results result USING (run_id, dq_rule_id)
LEFT JOIN (SELECT dq_rule_id, rule_version, dq_rule_type, dq_rule, rule_params, changed_by, changed_at
           FROM dq.rule_history) version USING (dq_rule_id, rule_version)
ORDER BY ranked.rows_failed DESC, has_held DESC, has_warned DESC, etl_job_name, dq_rule_id
