SELECT dq_rule_id, rule_version, changed_by, changed_at,
       CASE operation WHEN 'insert' THEN 'added' WHEN 'delete' THEN 'deleted' ELSE 'changed' END AS operation,
       (SELECT string_agg(concat(key, ': ', CASE WHEN operation = 'update' THEN coalesce(earlier ->> key, 'NULL') || ' -> ' END,
                                 coalesce(value, 'NULL')), E'\n' ORDER BY key)
        FROM jsonb_each_text(to_jsonb(version))
        WHERE CASE operation
            WHEN 'insert' THEN key IN ('dq_rule_type', 'dq_rule', 'rule_params') AND value <> '{}'
            WHEN 'update' THEN value IS DISTINCT FROM earlier ->> key
                               AND key IN (SELECT attname::text FROM pg_attribute WHERE attrelid = 'dq.etl_dq_master'::regclass) END) AS difference,
       count(*) OVER () AS of_count
FROM dq.rule_history version
LEFT JOIN LATERAL (SELECT to_jsonb(previous) AS earlier FROM dq.rule_history previous
                   WHERE (previous.dq_rule_id, previous.rule_version) = (version.dq_rule_id, version.rule_version - 1)) previous ON true
WHERE {{1}}
  AND (dq_rule_id IN (SELECT dq_rule_id FROM dq.rule_results JOIN covered USING (run_id))
       OR parse_ident(stage_table_name) IN (SELECT parse_ident(stage_table_name) FROM dq.etl_rt_daily_jobs WHERE {{2}}))
ORDER BY changed_at DESC, dq_rule_id LIMIT 100
