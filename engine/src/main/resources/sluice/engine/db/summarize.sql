TRUNCATE pg_temp.sluice_verdicts;
INSERT INTO pg_temp.sluice_verdicts
SELECT {{1}},
       string_agg(dq_id, ',') FILTER (WHERE dq_rejects),
       string_agg(dq_id, ',') FILTER (WHERE NOT dq_rejects),
       max((dq_rejects AND dq_de_dupes AND error IS NULL)::integer),
       string_agg(dq_id || ': ' || error, E'\n') FILTER (WHERE error IS NOT NULL)
-- One sort orders the rows and, within each, its rules. An ORDER BY in each aggregate would sort once per row.
FROM (SELECT * FROM pg_temp.sluice_hits JOIN pg_temp.sluice_rules USING (rule) ORDER BY {{1}}, dq_id COLLATE "C") AS hits
GROUP BY {{1}}
ORDER BY {{1}}
