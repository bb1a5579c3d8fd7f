WITH found AS (SELECT to_jsonb(reject.*) - '{dq_run_id,dq_reject_id,is_duplicate}'::text[] AS cells FROM {{2}} reject WHERE {{3}})
SELECT dq.erase_values({{1}}, current_setting('sluice.erase')::text[],
                       ARRAY(SELECT DISTINCT value FROM found, jsonb_each_text(cells) WHERE value <> ''),
                       (SELECT count(*) FROM found), {{4}})
