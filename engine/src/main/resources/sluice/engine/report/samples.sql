SELECT dq_reject_id, dq_status, left(error, 300) AS error, note, key AS column_name, left(value, 1000) AS value, value IS NULL AND key IS NOT NULL AS is_null,
       corrected_values ? key AS is_corrected, coalesce(corrected_values ->> key, 'NULL') AS corrected,
       coalesce(ordinality, 1) = 1 AS is_first
FROM dq.explain_rejects({{1}}, only_rule => {{2}}, at_most => 3)
LEFT JOIN LATERAL jsonb_each_text(offending_values) WITH ORDINALITY AS cell ON ordinality <= 5
ORDER BY dq_reject_id, ordinality
