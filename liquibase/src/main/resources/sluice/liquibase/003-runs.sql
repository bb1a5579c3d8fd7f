--liquibase formatted sql

--changeset sluice:runs splitStatements:false
CREATE TABLE dq.run_log (
    run_id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    etl_job_name     text NOT NULL,
    status           text NOT NULL DEFAULT 'running' CHECK (status IN ('running', 'published', 'held', 'failed')),
    message          text,
    rows_read        bigint,
    rows_passed      bigint,
    rows_rejected    bigint,
    rows_duplicate   bigint,
    rows_loaded      bigint,
    run_date         date NOT NULL,
    started_at       timestamptz NOT NULL DEFAULT clock_timestamp(),
    finished_at      timestamptz,
    started_by       text NOT NULL DEFAULT session_user,
    parameters       jsonb NOT NULL,
    batch_id         text,
    batch_digest     text,
    repeat_of        bigint,
    source_columns   jsonb,
    transaction_id   bigint NOT NULL,
    CONSTRAINT no_row_is_lost CHECK (rows_read = rows_passed + rows_rejected)
);
CREATE INDEX runs_by_job ON dq.run_log (etl_job_name, run_id);
CREATE INDEX runs_by_batch ON dq.run_log (etl_job_name, batch_digest);
CREATE INDEX runs_in_progress ON dq.run_log (run_id) WHERE status = 'running';
COMMENT ON TABLE dq.run_log IS 'Runs as Sluice writes them. Read dq.runs, which also knows when a run has been killed.';

-- A run's outcome commits with its work, so a run that is still "running" after its transaction ended has died.
CREATE FUNCTION dq.is_in_progress(transaction_id bigint) RETURNS boolean LANGUAGE sql
RETURN CASE
    -- An ID from the future comes from a restored dump, and pg_xact_status would raise.
    WHEN transaction_id > pg_snapshot_xmax(pg_current_snapshot())::text::bigint THEN false
    ELSE coalesce(pg_xact_status(transaction_id::text::xid8) = 'in progress', false)
         OR NOT pg_visible_in_snapshot(transaction_id::text::xid8, pg_current_snapshot())
END;

CREATE VIEW dq.runs AS
SELECT run_id, etl_job_name,
       CASE WHEN died THEN 'failed' ELSE status END AS status,
       rows_read, rows_passed, rows_rejected, rows_duplicate, rows_loaded,
       CASE WHEN died THEN 'The run was killed or lost its connection. Nothing was changed.' ELSE message END AS message,
       run_date, started_at, finished_at, started_by, parameters, batch_id, batch_digest, repeat_of, source_columns
FROM dq.run_log,
     LATERAL (SELECT CASE WHEN status = 'running' THEN NOT dq.is_in_progress(transaction_id) ELSE false END AS died) liveness;
COMMENT ON VIEW dq.runs IS 'A row per run of a job.';
COMMENT ON COLUMN dq.runs.status IS 'running, published, held or failed.';
COMMENT ON COLUMN dq.runs.rows_duplicate IS 'The part of rows_rejected that has is_duplicate = 1.';
COMMENT ON COLUMN dq.runs.rows_loaded IS 'Warehouse rows that the run inserted, updated or deleted. NULL for a job with no load.';
COMMENT ON COLUMN dq.runs.message IS 'Why the run was held or failed.';
COMMENT ON COLUMN dq.runs.run_date IS 'The date the run is for, in the job''s time zone.';
COMMENT ON COLUMN dq.runs.parameters IS 'The job''s job_params, overlaid with the run''s --param values.';
COMMENT ON COLUMN dq.runs.batch_id IS 'The --batch name, which tells apart two deliveries with the same content.';
COMMENT ON COLUMN dq.runs.batch_digest IS 'Identifies the stage''s content, whatever the order of its rows.';
COMMENT ON COLUMN dq.runs.repeat_of IS 'The latest earlier run of the same batch.';
COMMENT ON COLUMN dq.runs.source_columns IS 'The stage''s columns and their types at the time.';

CREATE TABLE dq.rule_results (
    run_id       bigint NOT NULL REFERENCES dq.run_log ON DELETE CASCADE,
    dq_rule_id   text NOT NULL,
    rule_version integer NOT NULL,
    severity     text NOT NULL,
    outcome      text NOT NULL CHECK (outcome IN ('passed', 'failed', 'warned', 'held', 'not_enough_history')),
    rows_failed  bigint NOT NULL,
    rows_errored bigint NOT NULL,
    message      text NOT NULL,
    observed     jsonb,
    dimension    text,
    rule_sql     text NOT NULL,
    PRIMARY KEY (run_id, dq_rule_id)
);
CREATE INDEX results_by_rule ON dq.rule_results (dq_rule_id, run_id);
COMMENT ON TABLE dq.rule_results IS 'A row per run and rule applied.';
COMMENT ON COLUMN dq.rule_results.rule_version IS 'The version in dq.rule_history that the run used.';
COMMENT ON COLUMN dq.rule_results.outcome IS 'passed; failed (some rows broke it); warned or held (past a threshold, or a batch rule); not_enough_history.';
COMMENT ON COLUMN dq.rule_results.rows_failed IS 'Rows that broke the rule. A row counts under each rule it broke.';
COMMENT ON COLUMN dq.rule_results.rows_errored IS 'The part of rows_failed on which the rule raised a data error.';
COMMENT ON COLUMN dq.rule_results.message IS 'What breaking the rule means, in plain words.';
COMMENT ON COLUMN dq.rule_results.observed IS 'What a batch rule measured.';
COMMENT ON COLUMN dq.rule_results.rule_sql IS 'The rule as SQL, with its template and parameters filled in.';

CREATE TABLE dq.output_tables (
    output_table     regclass PRIMARY KEY,
    purpose          text NOT NULL CHECK (purpose IN ('dq_stage', 'reject')),
    etl_job_name     text NOT NULL,
    stage_table_name text NOT NULL,
    own_columns      text[] NOT NULL
);
COMMENT ON TABLE dq.output_tables IS 'The tables that Sluice fills. It empties no table that is not listed here.';
COMMENT ON COLUMN dq.output_tables.own_columns IS 'The columns that Sluice added, and so may retype or drop as the stage changes.';
