INSERT INTO dq.run_log (etl_job_name, status, rows_read, rows_passed, rows_rejected, rows_duplicate, run_date, finished_at,
                        parameters, batch_digest, source_columns, transaction_id, reject_table, reject_table_name)
SELECT etl_job_name, status, rows_read, rows_passed, rows_rejected, rows_duplicate, run_date - n, finished_at,
       parameters, 'copy ' || n, source_columns, transaction_id, reject_table, reject_table_name
FROM dq.run_log, generate_series(1, {{1}}) n;

INSERT INTO dq.rule_results
SELECT (jsonb_populate_record(result, jsonb_build_object('run_id', run.run_id))).*
FROM dq.rule_results result, dq.run_log run WHERE run.run_id > 1;

CREATE TEMP TABLE first_run AS TABLE stage.orders_reject;
INSERT INTO stage.orders_reject (id, customer, quantity, dq_rule_id, is_duplicate, dq_error, dq_run_id, dq_status)
SELECT id + 20000 * run_id, customer, quantity, dq_rule_id, is_duplicate, dq_error, run_id, dq_status
FROM generate_series(2, {{1}} + 1) run_id, LATERAL (SELECT * FROM first_run WHERE run_id > 0 OFFSET 0) copied
