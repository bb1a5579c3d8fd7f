SELECT asked.id, ARRAY[{{5}}], ARRAY[{{6}}]
FROM unnest({{3}}, {{4}}) AS asked (id, correction)
JOIN {{2}} AS reject ON reject.dq_reject_id = asked.id AND reject.dq_run_id = {{1}}
CROSS JOIN LATERAL (SELECT jsonb_object_agg(key, value ORDER BY correction_id) AS new_values
                    FROM dq.corrections made, jsonb_each(made.new_values)
                    WHERE made.run_id = {{1}} AND made.dq_reject_id = asked.id AND correction_id <= asked.correction) AS seen
CROSS JOIN LATERAL (SELECT jsonb_object_agg(key, value ORDER BY correction_id) AS new_values
                    FROM dq.corrections made, jsonb_each(made.new_values)
                    WHERE made.run_id = {{1}} AND made.dq_reject_id = asked.id) AS fix
