-- Corrections and dismissals run with the caller's rights. With the owner's, a trigger that an operator had put on its
-- reject table would run as the owner.

-- What both start with. It returns the reject table, and raises unless every ID may be changed.
CREATE OR REPLACE FUNCTION dq.take_rejects(job text, ids bigint[], reason text) RETURNS regclass LANGUAGE plpgsql AS $$
DECLARE
    rejects regclass := dq.job_reject_table(job);
    wrong text;
BEGIN
    IF NOT has_table_privilege(rejects, 'SELECT') THEN
        RAISE insufficient_privilege USING MESSAGE = format('Role %s may not read %s, and so may not change its rejects.', current_user, rejects);
    END IF;
    IF coalesce(btrim(reason), '') = '' THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = 'Give a reason. It is kept for auditors.';
    END IF;
    PERFORM dq.lock_rejects(job, false);
    EXECUTE format($sql$
        SELECT CASE WHEN (etl_job_name = ANY ($3)) IS NOT TRUE THEN format('Job %%s has no reject %%s.', $1, id)
                    ELSE format('Reject %%s is %%s. Only open and held rejects can be changed.', id, dq_status) END
        FROM unnest($2) AS id
        LEFT JOIN (SELECT dq_reject_id, dq_run_id, dq_status FROM %s) AS reject ON dq_reject_id = id
        LEFT JOIN dq.run_log ON run_id = dq_run_id
        WHERE (etl_job_name = ANY ($3)) IS NOT TRUE OR dq_status NOT IN ('open', 'held') LIMIT 1$sql$, rejects)
    INTO wrong USING job, ids, dq.names_of(job);
    IF wrong IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = wrong;
    END IF;
    RETURN rejects;
END $$;
COMMENT ON FUNCTION dq.take_rejects IS 'For Sluice''s own use.';

-- The values as text, under their columns' exact names. Its messages never quote a value.
CREATE OR REPLACE FUNCTION dq.read_correction(job text, rejects regclass, new_values jsonb) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
DECLARE
    given record;
    target record;
    result jsonb := '{}';
    -- The reject table's columns have no lengths or domains, so that its history is never narrowed.
    stage_types jsonb := (SELECT source_columns FROM dq.run_log WHERE etl_job_name = ANY (dq.names_of(job)) AND source_columns IS NOT NULL
                          ORDER BY run_id DESC LIMIT 1);
BEGIN
    IF jsonb_typeof(new_values) IS DISTINCT FROM 'object' OR new_values = '{}' THEN
        RAISE datatype_mismatch USING MESSAGE = 'Give the new values as a JSON object, such as {"quantity": "5"}.';
    END IF;
    FOR given IN SELECT * FROM jsonb_each_text(new_values) LOOP
        SELECT attname, format_type(atttypid, atttypmod) AS type, count(*) OVER () AS alike INTO target
        FROM pg_attribute
        WHERE attrelid = rejects AND attnum > 0 AND NOT attisdropped AND lower(attname::text COLLATE "default") = lower(given.key)
          AND attname NOT IN ('dq_rule_id', 'dq_warning_id', 'is_duplicate', 'dq_run_id', 'dq_reject_id', 'dq_error', 'dq_status')
        ORDER BY attname::text = given.key DESC LIMIT 1;
        IF NOT FOUND OR (target.alike > 1 AND target.attname::text <> given.key) THEN
            RAISE undefined_column USING MESSAGE = format('%s has no source column %s.', rejects, given.key);
        END IF;
        BEGIN
            target.type := CASE WHEN to_regtype(stage_types ->> target.attname::text) IS NULL THEN target.type
                                ELSE stage_types ->> target.attname::text END;
        EXCEPTION WHEN insufficient_privilege THEN
            -- The type is in a schema that the steward cannot use. The replay will check the value.
            NULL;
        END;
        IF NOT dq.can_cast(given.value, target.type) THEN
            RAISE datatype_mismatch USING MESSAGE = format('The new value of %s cannot be read as %s.', target.attname, target.type);
        END IF;
        result := result || jsonb_build_object(target.attname, given.value);
    END LOOP;
    RETURN result;
END $$;
COMMENT ON FUNCTION dq.read_correction IS 'For Sluice''s own use.';

CREATE OR REPLACE FUNCTION dq.correct(job text, reject_ids bigint[], new_values jsonb, reason text) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    rejects regclass := dq.take_rejects(job, reject_ids, reason);
    corrected bigint;
BEGIN
    EXECUTE format('INSERT INTO dq.corrections (run_id, dq_reject_id, new_values, reason)
                    SELECT dq_run_id, dq_reject_id, $2, $3 FROM %s WHERE dq_reject_id = ANY ($1) ORDER BY 2', rejects)
    USING reject_ids, dq.read_correction(job, rejects, new_values), reason;
    GET DIAGNOSTICS corrected = ROW_COUNT;
    RETURN corrected;
END $$;
COMMENT ON FUNCTION dq.correct(text, bigint[], jsonb, text) IS 'Gives rejects new values for the next replay, and leaves their originals as they are. Returns how many.';

CREATE OR REPLACE FUNCTION dq.correct(job text, reject_id bigint, new_values jsonb, reason text) RETURNS bigint LANGUAGE sql
RETURN dq.correct(job, ARRAY[reject_id], new_values, reason);

-- A call of dq.correct for each reject would search the reject table each time.
CREATE OR REPLACE FUNCTION dq.correct_each(job text, values_by_reject jsonb, reason text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    ids bigint[] := ARRAY(SELECT jsonb_object_keys(values_by_reject)::bigint);
    rejects regclass := dq.take_rejects(job, ids, reason);
    reject record;
BEGIN
    FOR reject IN EXECUTE format('SELECT dq_run_id, dq_reject_id AS id FROM %s WHERE dq_reject_id = ANY ($1) ORDER BY 2', rejects) USING ids LOOP
        INSERT INTO dq.corrections (run_id, dq_reject_id, new_values, reason)
        VALUES (reject.dq_run_id, reject.id, dq.read_correction(job, rejects, values_by_reject -> reject.id::text), reason);
    END LOOP;
    RETURN cardinality(ids);
EXCEPTION WHEN datatype_mismatch THEN
    RAISE datatype_mismatch USING MESSAGE = format('Reject %s: %s', reject.id, SQLERRM);
END $$;
COMMENT ON FUNCTION dq.correct_each IS 'As dq.correct, with other values for each reject: {"17": {"quantity": "2"}}.';

CREATE OR REPLACE FUNCTION dq.dismiss(job text, reject_ids bigint[], reason text) RETURNS bigint
LANGUAGE sql
RETURN dq.close_rejects(dq.take_rejects(job, reject_ids, reason), reject_ids, 'dismissed', NULL, reason);
COMMENT ON FUNCTION dq.dismiss(text, bigint[], text) IS 'Closes rejects, so that no replay releases them. Returns how many.';

CREATE OR REPLACE FUNCTION dq.dismiss(job text, reject_id bigint, reason text) RETURNS bigint LANGUAGE sql
RETURN dq.dismiss(job, ARRAY[reject_id], reason);

CREATE OR REPLACE FUNCTION dq.approve_run(held_run bigint, reason text, person text DEFAULT NULL) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    run dq.run_log := (SELECT log FROM dq.run_log log WHERE run_id = held_run);
    later bigint := (SELECT min(run_id) FROM dq.run_log
                     WHERE etl_job_name = run.etl_job_name AND status = 'published' AND kind = 'run' AND run_id > held_run);
    wrong text := CASE
        WHEN run.run_id IS NULL THEN format('There is no run %s in dq.runs.', held_run)
        WHEN run.status <> 'held' THEN format('Run %s is %s. Only a held run can be approved.', held_run, run.status)
        WHEN later IS NOT NULL THEN format('Run %s of job %s has published since, so run %s can no longer be approved.', later, run.etl_job_name, held_run)
        WHEN coalesce(btrim(reason), '') = '' THEN 'Give a reason. It is kept for auditors.' END;
BEGIN
    IF wrong IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = wrong;
    END IF;
    INSERT INTO dq.run_approvals (run_id, person, reason) VALUES (held_run, person, reason) ON CONFLICT DO NOTHING;
END $$;
COMMENT ON FUNCTION dq.approve_run IS 'Lets the next run of a held run''s batch publish, unless it is held for another reason. The first approval stands.';

REVOKE ALL ON FUNCTION dq.correct(text, bigint[], jsonb, text), dq.correct_each, dq.dismiss(text, bigint[], text), dq.approve_run FROM PUBLIC;

CREATE OR REPLACE VIEW dq.barred_rejects AS
SELECT run_id, dq_reject_id, column_names, by_run_id
FROM dq.replay_bars bar, unnest(reject_ids) AS ids, generate_series(lower(ids), upper(ids) - 1) AS id (dq_reject_id)
WHERE NOT EXISTS (SELECT FROM dq.corrections fix
                  WHERE (fix.run_id, fix.dq_reject_id) = (bar.run_id, id.dq_reject_id)
                    AND corrected_at > barred_at AND new_values ?| column_names);
COMMENT ON VIEW dq.barred_rejects IS 'dq.replay_bars by reject, less the bars that a later correction of the key has lifted.';
