INSERT INTO dq.value_changes (determinant, source, output, suggested, status, confidence, reason, row_count,
                              run_id, etl_job_name, dq_rule_id, column_name)
SELECT {{2}}, status, confidence, reason, sum(row_count), {{1}}
FROM ({{3}}) AS found (determinant, source, output, suggested, status, confidence, reason, row_count)
GROUP BY 1, 2, 3, 4, 5, 6, 7
