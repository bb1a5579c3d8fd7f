TRUNCATE pg_temp.sluice_verdicts;
INSERT INTO pg_temp.sluice_verdicts
SELECT {{1}},
       string_agg(dq_id, ',' ORDER BY rule) FILTER (WHERE dq_rejects),
       string_agg(dq_id, ',' ORDER BY rule) FILTER (WHERE NOT dq_rejects),
       max((dq_rejects AND dq_de_dupes AND error IS NULL)::integer),
       string_agg(dq_id || ': ' || error, E'\n' ORDER BY rule) FILTER (WHERE error IS NOT NULL)
FROM pg_temp.sluice_hits JOIN pg_temp.sluice_rules USING (rule)
GROUP BY {{1}}
