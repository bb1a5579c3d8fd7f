--liquibase formatted sql

--changeset sluice:governance splitStatements:false
ALTER TABLE dq.etl_rt_daily_jobs ADD sensitive_columns text[] DEFAULT '{}';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.sensitive_columns IS 'Stage columns whose values are shown as *** in samples, messages and reports.';
