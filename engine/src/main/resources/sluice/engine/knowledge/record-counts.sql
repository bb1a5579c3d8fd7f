INSERT INTO dq.cleansing_results (run_id, dq_rule_id, domain_name, domain_version, rows_correct,
                                  rows_corrected, rows_suggested, rows_new, rows_invalid, values_read, values_matched, values_cached)
SELECT {{2}}, {{3}} - coalesce(sum(dq_rows) FILTER (WHERE dq_status <> 'correct'), 0),
       coalesce(sum(dq_rows) FILTER (WHERE dq_status = 'corrected'), 0), coalesce(sum(dq_rows) FILTER (WHERE dq_status = 'suggested'), 0),
       coalesce(sum(dq_rows) FILTER (WHERE dq_status = 'new'), 0), coalesce(sum(dq_rows) FILTER (WHERE dq_status = 'invalid'), 0), {{4}}
FROM {{1}}
RETURNING rows_corrected, rows_suggested, rows_new, rows_invalid
