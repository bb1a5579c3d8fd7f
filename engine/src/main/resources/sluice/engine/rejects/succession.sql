-- 1: the reject table, under the stage's alias; 2: a row's hash; 3: this run; 4: the earlier runs; 5: true for an earlier
-- reject whose row has left the stage; 6: per hash, the rejected copies that the warehouse has; 7: the table's name;
-- 8: the statuses that this run supersedes. Rows that are alike are told apart only by counting them.
CREATE TEMP TABLE sluice_old ON COMMIT DROP AS
SELECT *, row_number() OVER (PARTITION BY dq_hash, dq_status ORDER BY dq_reject_id) AS nth
FROM (SELECT {{2}} AS dq_hash, dq_run_id, dq_reject_id, dq_status FROM {{1}}
      WHERE dq_run_id = ANY ({{4}}) AND dq_status <> 'superseded') AS earlier;
ANALYZE pg_temp.sluice_old;
DELETE FROM pg_temp.sluice_old WHERE {{5}};

CREATE TEMP TABLE sluice_closed ON COMMIT DROP AS
SELECT dq_hash, count(*) FILTER (WHERE dq_status = 'released') AS released, count(*) FILTER (WHERE dq_status = 'dismissed') AS dismissed
FROM pg_temp.sluice_old WHERE dq_status IN ('released', 'dismissed') GROUP BY dq_hash;

CREATE TEMP TABLE sluice_new ON COMMIT DROP AS
SELECT dq_hash, dq_reject_id, nth,
       CASE WHEN nth <= least(loaded, released) THEN 'released'
            WHEN nth <= least(loaded, released) + dismissed THEN 'dismissed'
            WHEN nth <= loaded + dismissed THEN 'loaded' END AS fate,
       nth - loaded - dismissed AS nth_open
FROM (SELECT dq_hash, dq_reject_id, row_number() OVER (PARTITION BY dq_hash ORDER BY dq_reject_id) AS nth,
             coalesce(released, 0) AS released, coalesce(dismissed, 0) AS dismissed, greatest(copies, 0) AS loaded
      FROM (SELECT {{2}} AS dq_hash, dq_reject_id FROM {{1}} WHERE dq_run_id = {{3}}) AS rejected
      LEFT JOIN pg_temp.sluice_closed USING (dq_hash)
      LEFT JOIN ({{6}}) AS kept (dq_hash, copies) USING (dq_hash)) AS counted;
ANALYZE pg_temp.sluice_new;

WITH fix AS MATERIALIZED (SELECT * FROM dq.corrections WHERE run_id = ANY ({{4}})),
source AS (
    SELECT dq_hash, dq_run_id, dq_reject_id, row_number() OVER (PARTITION BY dq_hash ORDER BY latest DESC) AS nth_open
    FROM pg_temp.sluice_old
    JOIN (SELECT run_id AS dq_run_id, dq_reject_id, max(correction_id) AS latest FROM fix GROUP BY 1, 2) AS corrected
        USING (dq_run_id, dq_reject_id)
    -- A release that the warehouse has not kept is undone, and its corrections are needed again.
    WHERE (dq_status IN ('open', 'held')
           OR dq_status = 'released' AND NOT EXISTS (SELECT FROM pg_temp.sluice_new new WHERE new.dq_hash = sluice_old.dq_hash AND fate = 'released'))
      AND NOT EXISTS (SELECT FROM fix WHERE carried_from = latest))
INSERT INTO dq.corrections (run_id, dq_reject_id, new_values, reason, corrected_by, corrected_at, carried_from)
SELECT {{3}}, new.dq_reject_id, new_values, reason, corrected_by, corrected_at, correction_id
FROM source JOIN pg_temp.sluice_new new USING (dq_hash, nth_open)
JOIN fix ON (fix.run_id, fix.dq_reject_id) = (source.dq_run_id, source.dq_reject_id)
ORDER BY new.dq_reject_id, correction_id;

INSERT INTO dq.replay_bars (run_id, reject_ids, by_run_id, column_names)
SELECT {{3}}, range_agg(int8range(dq_reject_id, dq_reject_id + 1)), {{3}}, '{}'
FROM pg_temp.sluice_new WHERE fate = 'loaded' HAVING count(*) > 0;

SELECT dq.close_rejects({{7}}, ids, 'superseded', {{3}}, reason)
FROM (SELECT reason, array_agg(dq_reject_id) AS ids
      FROM (SELECT old.dq_reject_id,
                   CASE WHEN new.nth IS NULL THEN 'The row was checked again, and passed.'
                        ELSE 'The row was checked again, and rejected again.' END AS reason
            FROM pg_temp.sluice_old old LEFT JOIN pg_temp.sluice_new new USING (dq_hash, nth) WHERE dq_status IN ({{8}})
            UNION ALL
            SELECT dq_reject_id, 'The row had been rejected before, and that reject was ' || fate || '.'
            FROM pg_temp.sluice_new WHERE fate IN ('released', 'dismissed')) AS ended
      GROUP BY reason ORDER BY reason) AS grouped
