-- A rule of this ID has been saved before, or the table has one of this type about the same columns.
EXISTS (SELECT FROM dq.rule_history WHERE dq_rule_id = {{1}})
OR EXISTS (
    SELECT FROM dq.etl_dq_master
    WHERE {{2}} AND lower(dq_rule_type) = lower({{3}})
      AND (lower(dq_rule_type) = 'de_dupe_check' OR NOT EXISTS (
          SELECT FROM jsonb_each({{4}}::jsonb)
          WHERE CASE WHEN key IN ('column', 'columns', 'other_column', 'dependent') THEN (rule_params -> key @> value) IS NOT TRUE
                     WHEN key IN ('min', 'max') THEN rule_params -> key IS NULL END)))
