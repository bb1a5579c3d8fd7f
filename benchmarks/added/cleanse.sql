INSERT INTO dq.etl_dq_domain (domain_name, reference_query) VALUES ('product', 'SELECT name FROM stage.products');
INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, rule_params)
VALUES ('CLEANSE', 'stage.orders', 'Domain_Cleanse', '{"column": "product", "domain": "product"}');
