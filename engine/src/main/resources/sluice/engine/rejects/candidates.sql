INSERT INTO pg_temp.sluice_candidates
SELECT {{1}}, dq_old.dq_run_id, dq_old.dq_reject_id, dq_old.dq_rule_id, dq_fix, CASE {{2}} END
FROM {{3}} AS dq_old
LEFT JOIN (SELECT run_id, dq_reject_id, jsonb_object_agg(key, value ORDER BY correction_id)
           FROM dq.corrections, jsonb_each(new_values) WHERE run_id = ANY ({{5}}) GROUP BY 1, 2)
    AS dq_corrected (dq_run_id, dq_reject_id, dq_fix) USING (dq_run_id, dq_reject_id)
LEFT JOIN LATERAL jsonb_to_record(dq_fix) AS dq_new ({{4}}) ON true
WHERE dq_old.dq_run_id = ANY ({{5}}) AND dq_old.dq_status = 'open'
ORDER BY dq_old.dq_reject_id
