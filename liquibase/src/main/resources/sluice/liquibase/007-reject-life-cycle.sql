--liquibase formatted sql

--changeset sluice:reject-life-cycle splitStatements:false
ALTER TABLE dq.etl_rt_daily_jobs ADD replay_after_run boolean NOT NULL DEFAULT false;
COMMENT ON COLUMN dq.etl_rt_daily_jobs.replay_after_run IS 'Whether each published run is followed by a replay, so that orphans go through once their parent has arrived.';

CREATE TABLE dq.run_approvals (
    run_id      bigint PRIMARY KEY REFERENCES dq.run_log ON DELETE CASCADE,
    person      text,
    reason      text NOT NULL CONSTRAINT reason_is_not_blank CHECK (btrim(reason) <> ''),
    approved_by text NOT NULL DEFAULT session_user,
    approved_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
COMMENT ON TABLE dq.run_approvals IS 'A row per held run that someone has approved. The run that then published the batch names it in dq.runs.approved_run_id.';
COMMENT ON COLUMN dq.run_approvals.person IS 'The name that the approver gave, for a login that several people share.';

ALTER TABLE dq.run_log
    ADD kind              text NOT NULL DEFAULT 'run' CHECK (kind IN ('run', 'replay')),
    ADD job_version       integer,
    ADD overrides         jsonb NOT NULL DEFAULT '{}',
    ADD first_run_id      bigint,
    ADD reject_writers    text[],
    ADD approved_run_id   bigint,
    ADD stage_table_name  text,
    ADD reject_table      regclass,
    ADD reject_table_name text;
CREATE INDEX runs_by_first ON dq.run_log (first_run_id) WHERE first_run_id IS NOT NULL;
COMMENT ON COLUMN dq.run_log.first_run_id IS 'The first run of the batch that this one repeats, or has grown out of.';
COMMENT ON COLUMN dq.run_log.reject_writers IS 'For a stage that is not flagged: the transactions that wrote the rejected rows, by which the next run knows them.';
ALTER TABLE dq.appended_rows ADD are_corrected boolean NOT NULL DEFAULT false;
COMMENT ON COLUMN dq.appended_rows.are_corrected IS 'Whether these are of rows as a replay corrected them, which the stage may never have held.';
ALTER TABLE dq.rule_results ADD column_names text[];
COMMENT ON COLUMN dq.rule_results.column_names IS 'The stage columns that the rule reads.';

CREATE OR REPLACE VIEW dq.runs AS
SELECT run_id, etl_job_name,
       CASE WHEN died THEN 'failed' ELSE status END AS status,
       rows_read, rows_passed, rows_rejected, rows_duplicate, rows_loaded,
       CASE WHEN died THEN 'The run was killed or lost its connection. Nothing was changed.' ELSE message END AS message,
       run_date, started_at, finished_at, started_by, parameters, batch_id, batch_digest, repeat_of, source_columns,
       kind, job_version, overrides, approved_run_id, stage_table_name, reject_table_name
FROM dq.run_log,
     LATERAL (SELECT CASE WHEN status = 'running' THEN NOT dq.is_in_progress(transaction_id) ELSE false END AS died) liveness;
COMMENT ON COLUMN dq.runs.kind IS 'run, or replay. A replay reads the open rejects: rows_passed were released, and rows_rejected stay open.';
COMMENT ON COLUMN dq.runs.job_version IS 'The version in dq.job_history that the run used.';
COMMENT ON COLUMN dq.runs.overrides IS 'The run''s --param values alone.';
COMMENT ON COLUMN dq.runs.approved_run_id IS 'The held run whose approval let this one publish. See dq.run_approvals.';

-- A replay is not tonight's load, so it neither ends an alarm nor counts as a run for lineage. Its failure is told.
DROP TRIGGER alert_on_start ON dq.run_log;
DROP TRIGGER alert_on_outcome ON dq.run_log;
CREATE TRIGGER alert_on_start AFTER INSERT ON dq.run_log
FOR EACH ROW WHEN (NEW.kind = 'run') EXECUTE FUNCTION dq.alert_on_run();
CREATE TRIGGER alert_on_outcome AFTER UPDATE OF status ON dq.run_log
FOR EACH ROW WHEN (OLD.status <> NEW.status AND (NEW.kind = 'run' OR NEW.status = 'failed'))
EXECUTE FUNCTION dq.alert_on_run();

CREATE TABLE dq.reject_changes (
    change_id  bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_id     bigint NOT NULL REFERENCES dq.run_log ON DELETE CASCADE,
    reject_ids int8multirange NOT NULL,
    row_count  bigint NOT NULL,
    action     text NOT NULL CHECK (action IN ('superseded', 'released', 'dismissed', 'erased', 'purged')),
    old_status text NOT NULL,
    by_run_id  bigint,
    reason     text NOT NULL CONSTRAINT reason_is_not_blank CHECK (btrim(reason) <> ''),
    changed_by text NOT NULL DEFAULT session_user,
    changed_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX changes_by_run ON dq.reject_changes (run_id);
COMMENT ON TABLE dq.reject_changes IS 'A row each time something happened to some of a run''s rejects. It holds no row values.';
COMMENT ON COLUMN dq.reject_changes.run_id IS 'The run that rejected the rows.';
COMMENT ON COLUMN dq.reject_changes.reject_ids IS 'Their dq_reject_id. Test one with reject_ids @> 17::bigint.';
COMMENT ON COLUMN dq.reject_changes.action IS 'superseded, released and dismissed are the new dq_status. erased and purged leave the status as it was.';
COMMENT ON COLUMN dq.reject_changes.by_run_id IS 'The run or replay that made the change, if one did.';

CREATE TABLE dq.corrections (
    correction_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_id        bigint NOT NULL REFERENCES dq.run_log ON DELETE CASCADE,
    dq_reject_id  bigint NOT NULL,
    new_values    jsonb NOT NULL CONSTRAINT new_values_is_an_object CHECK (jsonb_typeof(new_values) = 'object'),
    reason        text NOT NULL CONSTRAINT reason_is_not_blank CHECK (btrim(reason) <> ''),
    corrected_by  text NOT NULL DEFAULT session_user,
    corrected_at  timestamptz NOT NULL DEFAULT clock_timestamp(),
    carried_from  bigint
);
CREATE INDEX corrections_by_reject ON dq.corrections (run_id, dq_reject_id);
COMMENT ON TABLE dq.corrections IS 'A row per correction of a reject, whose original never changes. For each column the latest one counts.';
COMMENT ON COLUMN dq.corrections.new_values IS 'An object from column names to text or null.';
COMMENT ON COLUMN dq.corrections.carried_from IS 'The correction that this one repeats, where its batch was run again and the row was rejected anew.';

CREATE TABLE dq.replay_bars (
    bar_id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_id       bigint NOT NULL REFERENCES dq.run_log ON DELETE CASCADE,
    reject_ids   int8multirange NOT NULL,
    by_run_id    bigint NOT NULL,
    column_names text[] NOT NULL,
    barred_at    timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX bars_by_run ON dq.replay_bars (run_id);
COMMENT ON TABLE dq.replay_bars IS 'Open rejects that a replay must not release, since the warehouse has the row or a newer one.';
COMMENT ON COLUMN dq.replay_bars.column_names IS 'The key that the newer row shares. Empty where the warehouse has the very row.';

ALTER TABLE dq.loads ADD key_columns text[], ADD barred_from bigint;
CREATE INDEX loads_by_target ON dq.loads (target_id, run_id);
COMMENT ON COLUMN dq.loads.key_columns IS 'The stage columns that fed the load''s keys.';
COMMENT ON COLUMN dq.loads.barred_from IS 'The open rejects of this run and later ones were compared with the keys loaded. See dq.replay_bars.';

CREATE TABLE dq.replay_verdicts (
    run_id        bigint NOT NULL REFERENCES dq.run_log ON DELETE CASCADE,
    dq_reject_id  bigint NOT NULL,
    replay_run_id bigint NOT NULL,
    dq_rule_id    text NOT NULL,
    reason        text,
    PRIMARY KEY (run_id, dq_reject_id)
);
COMMENT ON TABLE dq.replay_verdicts IS 'Why the latest replay left a reject open, where it had been corrected or now breaks other rules than at first.';
COMMENT ON COLUMN dq.replay_verdicts.reason IS 'Why it could not be released, where dq_rule_id has DQ_REPLAY. It holds no row values.';

-- Earlier runs did not record their reject table, nor which of their rejects were superseded.
DO $$
DECLARE
    output record;
BEGIN
    FOR output IN
        SELECT output_table, format('%s.%I', relnamespace::regnamespace, relname) AS name
        FROM dq.output_tables JOIN pg_class ON pg_class.oid = output_table
        WHERE purpose = 'reject' AND has_schema_privilege(relnamespace, 'USAGE') AND has_table_privilege(pg_class.oid, 'SELECT')
        -- A reject table may be older than schema dq and repeat its run IDs, so the newest table has the last word.
        ORDER BY pg_class.oid
    LOOP
        EXECUTE format($sql$
            WITH found AS (
                SELECT dq_run_id, count(*) FILTER (WHERE dq_status = 'superseded') AS superseded,
                       range_agg(int8range(dq_reject_id, dq_reject_id + 1)) FILTER (WHERE dq_status = 'superseded') AS ids
                FROM %s GROUP BY dq_run_id
            ), placed AS (
                UPDATE dq.run_log SET reject_table = $1, reject_table_name = $2
                FROM found WHERE run_id = dq_run_id AND rows_rejected > 0
                RETURNING run_id, status, superseded, ids
            )
            INSERT INTO dq.reject_changes (run_id, reject_ids, row_count, action, old_status, reason)
            SELECT run_id, ids, superseded, 'superseded', replace(status, 'published', 'open'), 'Its batch was run again.'
            FROM placed WHERE superseded > 0$sql$, output.name)
        USING output.output_table, output.name;
    END LOOP;
END $$;

-- Runs are sealed under the name that their job had, and its open rejects must not be stranded there.
CREATE TABLE dq.former_job_names (
    former_name  text PRIMARY KEY,
    etl_job_name text NOT NULL REFERENCES dq.etl_rt_daily_jobs ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE INDEX former_names_by_job ON dq.former_job_names (etl_job_name);
COMMENT ON TABLE dq.former_job_names IS 'The names that jobs had before they were renamed, until another job takes one.';

CREATE FUNCTION dq.record_job_name() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    INSERT INTO dq.former_job_names SELECT OLD.etl_job_name, NEW.etl_job_name WHERE OLD.etl_job_name <> NEW.etl_job_name
    ON CONFLICT DO NOTHING;
    DELETE FROM dq.former_job_names WHERE former_name = NEW.etl_job_name;
    RETURN NULL;
END $$;
REVOKE ALL ON FUNCTION dq.record_job_name FROM PUBLIC;
CREATE TRIGGER record_name AFTER INSERT OR UPDATE OF etl_job_name ON dq.etl_rt_daily_jobs
FOR EACH ROW EXECUTE FUNCTION dq.record_job_name();

CREATE FUNCTION dq.names_of(job text) RETURNS text[] LANGUAGE sql STABLE
RETURN job || ARRAY(SELECT former_name FROM dq.former_job_names WHERE etl_job_name = job);
