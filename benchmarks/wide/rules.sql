-- 120 rules: 78 cheap comparisons, 40 different patterns, a foreign key and a de-dupe.
DELETE FROM dq.etl_dq_master WHERE stage_table_name LIKE 'yard.%';
DELETE FROM dq.etl_rt_daily_jobs WHERE app_group_name = 'yardstick';
INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, app_group_name, stage_table_name)
VALUES ('wide_claims', 'yardstick', 'yard.stg_claims');

INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule, rule_params) VALUES
    ('DUP', 'yard.stg_claims', 'De_Dupe_Check', NULL, '{"keys": ["claim_id"], "order_by": "line_no"}'),
    ('POLICY', 'yard.stg_claims', 'Row_Level_DQ_Reject',
     'NOT EXISTS (SELECT FROM yard.policies p WHERE p.policy_id = stg_claims.policy_id)', '{}');

INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule)
SELECT 'W' || lpad(i::text, 3, '0'), 'yard.stg_claims', 'Row_Level_DQ_Reject', format(CASE
    WHEN i <= 30 THEN 'count_%1$s < 0'
    WHEN i <= 50 THEN 'amount_%1$s NOT BETWEEN 0 AND 5000'
    WHEN i <= 70 THEN 'day_%1$s < date ''2000-01-01'''
    WHEN i <= 78 THEN 'flag_%1$s IS NULL'
    ELSE 'code_%1$s !~ ''^K%1$s-[0-9]+$''' END, i)
FROM generate_series(1, 118) i;
