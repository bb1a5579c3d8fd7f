-- Both run with the caller's rights. A trigger on dq.reject_changes blanks the rejects' corrections.

-- Deletes a job's closed rejects that are older than the age. One that is not as it was sealed stays, as evidence.
CREATE OR REPLACE FUNCTION dq.purge_rejects(job text, age interval, by_run bigint, dry_run boolean, OUT purged bigint, OUT suspect bigint)
LANGUAGE plpgsql AS $$
DECLARE
    last_published bigint := (SELECT coalesce(max(run_id), 0) FROM dq.run_log WHERE etl_job_name = ANY (dq.names_of(job)) AND kind = 'run' AND status = 'published');
    run record;
    facts record;
    facts_of regclass;
    due int8multirange;
    tampered int8multirange;
    counted bigint;
    kept bigint;
BEGIN
    purged := 0;
    suspect := 0;
    PERFORM dq.lock_rejects(job, false);
    FOR run IN
        SELECT run_id, dq.reject_table_of(log) AS rejects,
               CASE WHEN latest THEN '{superseded}' ELSE '{superseded,released,dismissed,held}' END::text[] AS statuses
        FROM dq.run_log log JOIN dq.reject_counts counts USING (run_id, etl_job_name),
             -- A re-run of the latest batch consults its released and dismissed rejects, and its held run may be approved.
             LATERAL (SELECT EXISTS (
                SELECT FROM dq.run_log recent
                WHERE recent.etl_job_name = ANY (dq.names_of(job)) AND recent.run_id >= last_published AND recent.kind = 'run'
                  AND recent.batch_digest = log.batch_digest AND recent.batch_id IS NOT DISTINCT FROM log.batch_id) AS latest) batch
        WHERE etl_job_name = ANY (dq.names_of(job)) AND finished_at <= clock_timestamp() - age AND rows_rejected - rows_open > rows_purged
        ORDER BY run_id
    LOOP
        CONTINUE WHEN run.rejects IS NULL;
        EXECUTE format('SELECT range_agg(int8range(id, id + 1)) FROM (SELECT dq_reject_id AS id FROM %s WHERE dq_run_id = $1 AND dq_status = ANY ($2) %s) due',
                       run.rejects, CASE WHEN NOT dry_run THEN 'FOR UPDATE SKIP LOCKED' END)
        INTO due USING run.run_id, run.statuses;
        CONTINUE WHEN due IS NULL;
        IF facts_of IS DISTINCT FROM run.rejects THEN
            SELECT * INTO facts FROM dq.reject_table_facts(run.rejects);
            facts_of := run.rejects;
        END IF;
        SELECT coalesce(range_agg(int8range(id, id + 1)), '{}'), count(*) INTO tampered, kept
        FROM dq.reject_problems(run.rejects, run.run_id, facts.inherited, facts.plain_columns) WHERE due @> id;
        due := due - tampered - facts.inherited;
        IF NOT dry_run THEN
            EXECUTE format($sql$
                WITH gone AS (DELETE FROM %s WHERE dq_run_id = $1 AND $2 @> dq_reject_id RETURNING dq_reject_id, dq_status),
                recorded AS (
                    INSERT INTO dq.reject_changes (run_id, reject_ids, row_count, action, old_status, by_run_id, reason)
                    SELECT $1, range_agg(int8range(dq_reject_id, dq_reject_id + 1)), count(*), 'purged', dq_status, $3, $4
                    FROM gone GROUP BY dq_status)
                SELECT count(*) FROM gone$sql$, run.rejects)
            INTO counted USING run.run_id, due, by_run, format('Its run was older than %s.', dq.sealed_text(age));
        ELSE
            counted := (SELECT coalesce(sum(upper(ids) - lower(ids)), 0) FROM unnest(due) ids);
        END IF;
        purged := purged + counted;
        suspect := suspect + kept;
    END LOOP;
END $$;
COMMENT ON FUNCTION dq.purge_rejects IS 'For Sluice''s own use: see sluice purge.';

-- Blanks the rows of a reject table, called reject, that meet a condition. Returns their number.
CREATE OR REPLACE FUNCTION dq.erase_rejects(rejects regclass, condition text, why text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    facts record;
    run record;
    blanks text;
    own bigint[];
    tampered int8multirange;
    erased bigint := 0;
BEGIN
    SELECT * INTO facts FROM dq.reject_table_facts(rejects);
    -- Rows that are older than schema dq have source columns that no run names.
    SELECT string_agg(format('%I = NULL', attname), ', ') INTO blanks FROM pg_attribute
    WHERE attrelid = rejects AND attnum > 0 AND NOT attisdropped
      AND attname <> ALL ('{dq_rule_id,dq_warning_id,is_duplicate,dq_run_id,dq_reject_id,dq_status}')
      AND (attname = ANY (facts.source_columns) OR NOT (atthasdef OR attnotnull));
    FOR run IN EXECUTE format($sql$
        SELECT dq_run_id AS id, array_agg(dq_reject_id)::bigint[] AS rejects
        FROM (SELECT dq_run_id, dq_reject_id FROM %s reject WHERE %s FOR UPDATE) matching GROUP BY 1 ORDER BY 1$sql$, rejects, condition)
    LOOP
        own := ARRAY(SELECT id FROM unnest(run.rejects) id WHERE facts.runs @> run.id::bigint AND NOT facts.inherited @> id);
        SELECT coalesce(range_agg(int8range(id, id + 1)), '{}') INTO tampered
        FROM dq.reject_problems(rejects, run.id, facts.inherited, facts.plain_columns) WHERE id IS NOT NULL;
        PERFORM dq.close_rejects(rejects, own, 'dismissed', NULL, why);
        EXECUTE format($sql$
            WITH blanked AS (UPDATE %s SET %s WHERE dq_reject_id = ANY ($2) RETURNING dq_reject_id, dq_status)
            INSERT INTO dq.reject_changes (run_id, reject_ids, row_count, action, old_status, reason)
            SELECT $1, range_agg(int8range(dq_reject_id, dq_reject_id + 1)), count(*), 'erased', coalesce(dq_status, ''), $4
            FROM blanked WHERE dq_reject_id = ANY ($3) GROUP BY dq_status$sql$, rejects, blanks)
        USING run.id, run.rejects, own, why;
        PERFORM dq.seal_erased(rejects, run.id, own, tampered);
        erased := erased + cardinality(run.rejects);
    END LOOP;
    RETURN erased;
END $$;
COMMENT ON FUNCTION dq.erase_rejects IS 'For Sluice''s own use: see sluice erase.';
