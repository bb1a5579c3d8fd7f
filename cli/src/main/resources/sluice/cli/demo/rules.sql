SELECT dq_rule_id, dq_rule_type, coalesce(dq_rule, rule_params::text) AS "dq_rule or rule_params"
FROM dq.etl_dq_master WHERE stage_table_name = 'demo.orders' ORDER BY 1
