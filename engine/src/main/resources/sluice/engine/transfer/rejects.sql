SELECT reject.dq_reject_id, reject.dq_status, reject.dq_rule_id, why.dq_reasons, {{3}},
       reject.dq_run_id, coalesce(fix.latest, 0) AS dq_correction_id
FROM {{2}} AS reject
LEFT JOIN (SELECT dq_reject_id,
                  string_agg(dq_rule_id || ': ' || coalesce(description, message, dq_rule_type, '')
                             || coalesce(' (' || nullif(array_to_string(column_names, ', '), '') || ')', '')
                             || coalesce(': ' || error, '') || coalesce('. ' || note, ''), E'\n' ORDER BY dq_rule_id) AS dq_reasons
           FROM dq.reject_reasons WHERE run_id = {{1}} GROUP BY 1) AS why ON why.dq_reject_id = reject.dq_reject_id
LEFT JOIN (SELECT dq_reject_id, max(correction_id) AS latest, jsonb_object_agg(key, value ORDER BY correction_id) AS new_values
           FROM dq.corrections, jsonb_each(new_values) WHERE run_id = {{1}} GROUP BY 1) AS fix ON fix.dq_reject_id = reject.dq_reject_id
WHERE reject.dq_run_id = {{1}}
ORDER BY reject.dq_reject_id
