SELECT concat_ws(' | ', {{3}}) COLLATE "C", {{4}}::text COLLATE "C", dq_winner::text COLLATE "C", NULL::text, 'corrected'::text, dq_confidence,
       CASE WHEN num_nulls({{4}}) = 1 THEN 'filled from its group' ELSE 'outvoted by its group' END, dq_rows
FROM {{2}} AS tally JOIN {{1}} AS winners USING ({{3}})
WHERE dq_strong AND dq_rows > 0 AND {{4}} IS DISTINCT FROM dq_winner
