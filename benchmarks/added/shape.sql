CREATE TABLE stage.statuses (code text PRIMARY KEY, is_open boolean);
INSERT INTO stage.statuses VALUES ('NEW', true), ('PAID', true), ('SENT', false);
INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule, rule_params) VALUES
    ('S1', 'stage.orders', 'Convert_Column', NULL, '{"column": "quantity", "to": "integer"}'),
    ('S2', 'stage.orders', 'Character_Map', NULL, '{"column": "product", "map": ["upper"]}'),
    ('S3', 'stage.orders', 'Lookup', NULL,
     '{"columns": ["status"], "ref_table": "stage.statuses", "ref_columns": ["code"], "return_columns": ["is_open"]}'),
    ('S4', 'stage.orders', 'Derived_Column', 'quantity > 100', '{"column": "is_bulk"}'),
    ('S5', 'stage.orders', 'Audit_Column', NULL, '{"column": "run", "value": "run_id"}');
