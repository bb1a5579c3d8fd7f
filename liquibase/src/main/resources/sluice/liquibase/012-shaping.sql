--liquibase formatted sql

--changeset sluice:shaping splitStatements:false
ALTER TABLE dq.etl_rt_daily_jobs ADD stage_query text CONSTRAINT stage_query_is_not_blank CHECK (btrim(stage_query) <> '');
COMMENT ON COLUMN dq.etl_rt_daily_jobs.stage_query IS 'A query whose rows replace the stage''s at the start of each run. It may use {{name}}.';

ALTER TABLE dq.output_tables
    DROP CONSTRAINT output_tables_purpose_check,
    ADD CONSTRAINT output_tables_purpose_check CHECK (purpose IN ('dq_stage', 'reject', 'further', 'stage'));

CREATE TABLE dq.run_outputs (
    run_id       bigint NOT NULL REFERENCES dq.run_log ON DELETE CASCADE,
    dq_rule_id   text NOT NULL,
    output_table text NOT NULL,
    rows_written bigint NOT NULL,
    PRIMARY KEY (run_id, output_table)
);
COMMENT ON TABLE dq.run_outputs IS 'A row per run and further table: one that a split, multicast, sample or term rule fills from the rows that passed.';
