--liquibase formatted sql

--changeset sluice:seals splitStatements:false
ALTER TABLE dq.etl_rt_daily_jobs ADD reject_retention interval CONSTRAINT reject_retention_is_not_negative CHECK (reject_retention >= '0');
COMMENT ON COLUMN dq.etl_rt_daily_jobs.reject_retention IS 'How long after their run closed rejects are kept. NULL keeps them all. An open reject is never purged.';

-- No foreign keys: a seal must outlive the removal of what it seals.
CREATE TABLE dq.seals (
    seal_id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    subject           text NOT NULL CHECK (subject IN ('start', 'run', 'reject_changes', 'corrections', 'run_approvals')),
    blanked           boolean NOT NULL DEFAULT false,
    run_id            bigint,
    etl_job_name      text,
    reject_table_name text,
    details           jsonb NOT NULL,
    sealed_by         text NOT NULL DEFAULT session_user,
    sealed_at         timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX seals_by_run ON dq.seals (run_id, subject);
CREATE UNIQUE INDEX a_run_is_sealed_once ON dq.seals (run_id) WHERE subject = 'run' AND NOT blanked;
CREATE INDEX seals_by_table ON dq.seals (reject_table_name) WHERE reject_table_name IS NOT NULL;
COMMENT ON TABLE dq.seals IS 'A row per run, and per statement that added changes, corrections or approvals to a run. sluice verify checks them.';
COMMENT ON COLUMN dq.seals.blanked IS 'Whether it seals rows anew, as an erasure or purge left them.';
COMMENT ON COLUMN dq.seals.details IS 'The columns that were sealed, and digests of a run''s records. For start, what was there before sealing began.';

CREATE TABLE dq.seal_chunks (
    seal_id bigint NOT NULL,
    chunk   bigint NOT NULL,
    digests bytea NOT NULL,
    PRIMARY KEY (seal_id, chunk)
);
ALTER TABLE dq.seal_chunks ALTER digests SET STORAGE EXTERNAL;
COMMENT ON TABLE dq.seal_chunks IS 'The sealed rows whose ID >> 10 is chunk. Each takes 18 bytes: the low 10 bits of its ID, and half of its SHA-256.';

CREATE TABLE dq.seal_chain (
    link    bigint PRIMARY KEY,
    seal_id bigint NOT NULL UNIQUE,
    hash    bytea NOT NULL
);
COMMENT ON TABLE dq.seal_chain IS 'The seals in the order of their commits. Each hash covers the seal and the hash before it.';

CREATE TABLE dq.seal_head (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    link     bigint NOT NULL,
    hash     bytea NOT NULL
);
INSERT INTO dq.seal_head (link, hash) VALUES (0, '');
COMMENT ON TABLE dq.seal_head IS 'One row: the end of dq.seal_chain. Its lock puts commits in order.';

CREATE TABLE dq.seal_queue (seal_id bigint PRIMARY KEY, digest bytea NOT NULL);
COMMENT ON TABLE dq.seal_queue IS 'Seals of a transaction that is about to commit. It looks empty to every other.';

-- Runs that were under way count too, since the Sluice that started them seals nothing.
INSERT INTO dq.seals (subject, details)
SELECT 'start', jsonb_build_object(
    'run', (SELECT range_agg(int8range(run_id, run_id + 1)) FROM dq.run_log WHERE status <> 'failed'),
    'reject_changes', (SELECT range_agg(int8range(change_id, change_id + 1)) FROM dq.reject_changes),
    'corrections', (SELECT range_agg(int8range(correction_id, correction_id + 1)) FROM dq.corrections),
    'run_approvals', (SELECT range_agg(int8range(run_id, run_id + 1)) FROM dq.run_approvals));
