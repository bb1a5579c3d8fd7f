--liquibase formatted sql

--changeset sluice:loads splitStatements:false
CREATE TABLE dq.loads (
    run_id         bigint PRIMARY KEY REFERENCES dq.run_log ON DELETE CASCADE,
    etl_job_name   text NOT NULL,
    stage_table    text NOT NULL,
    target_table   text NOT NULL,
    target_id      bigint NOT NULL,
    mode           text NOT NULL,
    delivery       bigint NOT NULL,
    hashed_columns text[] NOT NULL,
    stage_writers  text[] NOT NULL
);
CREATE INDEX loads_by_job ON dq.loads (etl_job_name);
CREATE INDEX loads_by_stage ON dq.loads (stage_table);
COMMENT ON TABLE dq.loads IS 'A row per run that loaded the warehouse. It is how a batch is loaded only once.';
COMMENT ON COLUMN dq.loads.delivery IS 'The first run that loaded this batch, or the stage that this batch grew from.';
COMMENT ON COLUMN dq.loads.stage_writers IS 'Transactions that had written the stage''s rows. A row of theirs in a later batch shows that the stage was not emptied.';

CREATE TABLE dq.appended_rows (
    delivery bigint NOT NULL REFERENCES dq.run_log ON DELETE CASCADE,
    hashes   bigint[] NOT NULL
);
ALTER TABLE dq.appended_rows ALTER hashes SET STORAGE EXTERNAL;
CREATE INDEX appended_by_delivery ON dq.appended_rows (delivery);
COMMENT ON TABLE dq.appended_rows IS 'A hash of each row that an append load has taken from a delivery, in chunks.';
