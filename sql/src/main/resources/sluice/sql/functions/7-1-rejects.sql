-- The table itself comes first, so that one renamed to an archive is still found, and then its name, for a restored one.
-- A body in quotes, as a parsed one would keep later changesets from adding columns to dq.run_log.
CREATE OR REPLACE FUNCTION dq.reject_table_of(run dq.run_log) RETURNS regclass LANGUAGE sql STABLE AS $$
SELECT coalesce(
    (SELECT oid FROM pg_catalog.pg_class WHERE oid = run.reject_table),
    (SELECT c.oid FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
     WHERE relname = (parse_ident(run.reject_table_name))[2]::name AND nspname = (parse_ident(run.reject_table_name))[1]::name))
$$;
COMMENT ON FUNCTION dq.reject_table_of IS 'The table that holds a run''s rejects, or NULL if it has been dropped.';

CREATE OR REPLACE FUNCTION dq.job_reject_table(job text) RETURNS regclass LANGUAGE plpgsql STABLE AS $$
DECLARE
    found_table regclass := (
        SELECT dq.reject_table_of(run) FROM dq.run_log run
        WHERE etl_job_name = ANY (dq.names_of(job)) AND reject_table IS NOT NULL ORDER BY run_id DESC LIMIT 1);
BEGIN
    IF found_table IS NULL THEN
        RAISE undefined_object USING MESSAGE = format(
            CASE WHEN EXISTS (SELECT FROM dq.etl_rt_daily_jobs WHERE etl_job_name = job)
                 THEN 'Job %s has no reject table. Run it first.' ELSE 'There is no job %s in dq.etl_rt_daily_jobs.' END, job);
    END IF;
    RETURN found_table;
END $$;
COMMENT ON FUNCTION dq.job_reject_table IS 'The reject table of a job''s latest run.';

-- Stewards share the lock, and a run or replay that must see their work standing still takes it alone.
CREATE OR REPLACE FUNCTION dq.lock_rejects(job text, alone boolean) RETURNS void LANGUAGE sql
RETURN CASE WHEN alone THEN pg_advisory_xact_lock(hashtextextended('sluice rejects ' || job, 0))
            ELSE pg_advisory_xact_lock_shared(hashtextextended('sluice rejects ' || job, 0)) END;
COMMENT ON FUNCTION dq.lock_rejects IS 'For Sluice''s own use.';

-- The one place where dq_status changes. It runs with the caller's rights.
CREATE OR REPLACE FUNCTION dq.close_rejects(reject_table regclass, ids bigint[], new_status text, by_run bigint, why text)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    old text;
    closed bigint;
    total bigint := 0;
BEGIN
    FOREACH old IN ARRAY ARRAY['open', 'held'] LOOP
        EXECUTE format($sql$
            WITH closed AS (
                UPDATE %s SET dq_status = $1 WHERE dq_reject_id = ANY ($2) AND dq_status = $3 RETURNING dq_run_id, dq_reject_id
            ), recorded AS (
                INSERT INTO dq.reject_changes (run_id, reject_ids, row_count, action, old_status, by_run_id, reason)
                SELECT dq_run_id, range_agg(int8range(dq_reject_id, dq_reject_id + 1)), count(*), $1, $3, $4, $5
                FROM closed GROUP BY dq_run_id ORDER BY dq_run_id
            )
            SELECT count(*) FROM closed$sql$, reject_table)
        INTO closed USING new_status, ids, old, by_run, why;
        total := total + closed;
        EXIT WHEN total = cardinality(ids);
    END LOOP;
    RETURN total;
END $$;
COMMENT ON FUNCTION dq.close_rejects IS 'For Sluice''s own use: gives open and held rejects their last status, and records that.';

CREATE OR REPLACE VIEW dq.reject_counts AS
SELECT run_id, etl_job_name,
       CASE WHEN status = 'published' THEN rows_rejected - closed ELSE 0 END AS rows_open,
       CASE WHEN status = 'held' THEN rows_rejected - closed ELSE 0 END AS rows_held,
       rows_superseded, rows_released, rows_dismissed, rows_erased, rows_purged
FROM dq.run_log run
CROSS JOIN LATERAL (
    SELECT coalesce(sum(row_count) FILTER (WHERE action NOT IN ('erased', 'purged')), 0)::bigint AS closed,
           coalesce(sum(row_count) FILTER (WHERE action = 'superseded'), 0)::bigint AS rows_superseded,
           coalesce(sum(row_count) FILTER (WHERE action = 'released'), 0)::bigint AS rows_released,
           coalesce(sum(row_count) FILTER (WHERE action = 'dismissed'), 0)::bigint AS rows_dismissed,
           coalesce(sum(row_count) FILTER (WHERE action = 'erased'), 0)::bigint AS rows_erased,
           coalesce(sum(row_count) FILTER (WHERE action = 'purged'), 0)::bigint AS rows_purged
    FROM dq.reject_changes change WHERE change.run_id = run.run_id) changes
WHERE kind = 'run' AND status IN ('published', 'held');
COMMENT ON VIEW dq.reject_counts IS 'A row per run: where its rejects stand. Erased and purged ones also count under their status.';
