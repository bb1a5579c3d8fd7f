SELECT run_id, dq_rule_id, key_out, key_in, key_in = key_out AS is_survivor, score
FROM dq.fuzzy_groups WHERE run_id = {{1}}
ORDER BY dq_rule_id, key_out, is_survivor DESC, key_in
