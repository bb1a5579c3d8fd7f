--liquibase formatted sql

--changeset sluice:source-files splitStatements:false
ALTER TABLE dq.etl_rt_daily_jobs
    ADD source_file text CONSTRAINT source_file_is_not_blank CHECK (btrim(source_file) <> ''),
    ADD source_options jsonb NOT NULL DEFAULT '{}' CONSTRAINT source_options_is_an_object CHECK (jsonb_typeof(source_options) = 'object'),
    ADD CONSTRAINT source_is_a_file_or_a_query CHECK (source_file IS NULL OR stage_query IS NULL);
COMMENT ON COLUMN dq.etl_rt_daily_jobs.source_file IS 'A file or pattern inside the folder SLUICE_FILES. Each run replaces the stage''s rows with those of the new files.';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.source_options IS 'encoding, delimiter, sheet, skip, quotes, ignore_extra, settle_seconds, one_per_run and take_copies.';

-- No foreign key: a file must stay taken after its run has been purged.
CREATE TABLE dq.source_files (
    run_id       bigint NOT NULL,
    etl_job_name text NOT NULL,
    file_name    text NOT NULL,
    size_bytes   bigint NOT NULL,
    modified_at  timestamptz NOT NULL,
    sha256       text NOT NULL,
    rows_read    bigint NOT NULL,
    is_taken     boolean NOT NULL,
    PRIMARY KEY (run_id, file_name)
);
CREATE INDEX source_files_by_content ON dq.source_files (etl_job_name, sha256);
COMMENT ON TABLE dq.source_files IS 'A row per file that a run read.';
COMMENT ON COLUMN dq.source_files.is_taken IS 'False where the run was held. Set it to false to have the file read again.';
