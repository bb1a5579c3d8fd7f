CREATE TEMP TABLE sluice_rules (rule integer, dq_id text, dq_rejects boolean, dq_de_dupes boolean) ON COMMIT DROP;
CREATE TEMP TABLE sluice_hits ({{1}}, rule integer, error text) ON COMMIT DROP;
CREATE TEMP TABLE sluice_verdicts (
    {{1}}, dq_rule_id text, dq_warning_id text, is_duplicate smallint, dq_error text) ON COMMIT DROP;
CREATE TEMP TABLE sluice_lists (id integer, items text) ON COMMIT DROP;
-- A list is read once, so compressing it is wasted time.
ALTER TABLE pg_temp.sluice_lists ALTER items SET STORAGE EXTERNAL;
-- Batch rules read these, and are planned before the real counts are known.
SELECT set_config('sluice.rows_read', '0', true), set_config('sluice.rows_rejected', '0', true)
