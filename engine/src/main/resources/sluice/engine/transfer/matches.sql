SELECT run_id, dq_rule_id, key_in, ref_key, rank, similarity, confidence
FROM dq.fuzzy_matches WHERE run_id = {{1}}
ORDER BY dq_rule_id, key_in, rank
