--liquibase formatted sql

--changeset sluice:schedules splitStatements:false
CREATE TABLE dq.schedules (
    etl_job_name    text PRIMARY KEY,
    cron_expression text NOT NULL,
    time_zone       text NOT NULL,
    next_fire_at    timestamptz,
    schedule_error  text
);
CREATE INDEX schedules_by_time ON dq.schedules (next_fire_at);
COMMENT ON TABLE dq.schedules IS 'How far sluice serve has got with each schedule. Edit dq.etl_rt_daily_jobs, and read dq.job_status.';

CREATE TABLE dq.run_requests (
    request_id   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    etl_job_name text NOT NULL REFERENCES dq.etl_rt_daily_jobs ON DELETE CASCADE ON UPDATE CASCADE,
    reason       text NOT NULL CHECK (reason IN ('schedule', 'loader', 'parents')),
    requested_by text NOT NULL DEFAULT session_user,
    due_at       timestamptz NOT NULL,
    run_date     date NOT NULL,
    batch_id     text,
    not_before   timestamptz NOT NULL DEFAULT now(),
    retries      integer NOT NULL DEFAULT 0,
    takeovers    integer NOT NULL DEFAULT 0,
    run_id       bigint REFERENCES dq.run_log ON DELETE CASCADE,
    outcome      text CHECK (outcome IN ('published', 'held', 'failed', 'cancelled', 'merged')),
    finished_at  timestamptz,
    CONSTRAINT outcome_has_a_time CHECK ((outcome IS NULL) = (finished_at IS NULL))
);
-- Loaders are left out, so that one's open transaction never makes another wait.
CREATE UNIQUE INDEX a_time_is_due_once ON dq.run_requests (etl_job_name, reason, due_at) WHERE reason <> 'loader';
CREATE INDEX open_requests_by_job ON dq.run_requests (etl_job_name, request_id) WHERE outcome IS NULL;
CREATE INDEX waiting_requests ON dq.run_requests (not_before, request_id) WHERE outcome IS NULL AND run_id IS NULL;
CREATE INDEX requests_by_run ON dq.run_requests (run_id);
CREATE INDEX requests_by_age ON dq.run_requests (finished_at);
COMMENT ON TABLE dq.run_requests IS 'The queue of sluice serve: a row each time a job is due. Finished rows are kept for 30 days.';
COMMENT ON COLUMN dq.run_requests.not_before IS 'No worker takes the request earlier: it is waiting to be retried, or another worker is starting it.';
COMMENT ON COLUMN dq.run_requests.retries IS 'Runs lost to transient faults.';
COMMENT ON COLUMN dq.run_requests.takeovers IS 'Runs lost because their process was stopped or cut off.';
COMMENT ON COLUMN dq.run_requests.run_id IS 'The run that is answering the request, or that gave its outcome.';
COMMENT ON COLUMN dq.run_requests.outcome IS 'NULL while the request is open. merged: another run answered it too.';

CREATE TABLE dq.cancellations (
    run_id       bigint PRIMARY KEY,
    cancelled_by text NOT NULL DEFAULT session_user,
    cancelled_at timestamptz NOT NULL DEFAULT now()
);
COMMENT ON TABLE dq.cancellations IS 'Runs that sluice cancel has told to stop.';

CREATE FUNCTION dq.request_run(job text, batch_id text DEFAULT NULL, run_date date DEFAULT NULL) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id bigint;
BEGIN
    INSERT INTO dq.run_requests (etl_job_name, reason, due_at, run_date, batch_id)
    SELECT etl_job_name, 'loader', clock_timestamp(),
           coalesce(request_run.run_date, (clock_timestamp() AT TIME ZONE time_zone)::date), request_run.batch_id
    FROM dq.etl_rt_daily_jobs WHERE etl_job_name = job
    RETURNING request_id INTO id;
    IF id IS NULL THEN
        RAISE undefined_object USING MESSAGE = format('There is no job %s in dq.etl_rt_daily_jobs.', job);
    END IF;
    RETURN id;
END $$;
REVOKE ALL ON FUNCTION dq.request_run FROM PUBLIC;
COMMENT ON FUNCTION dq.request_run IS 'Asks sluice serve to run a job once the calling transaction has committed.';

CREATE FUNCTION dq.ancestors(job text) RETURNS SETOF text LANGUAGE sql STABLE ROWS 5
AS $$
    WITH RECURSIVE ancestor (name) AS (
        SELECT unnest(depends_on) FROM dq.etl_rt_daily_jobs WHERE etl_job_name = job
        UNION
        SELECT unnest(depends_on) FROM dq.etl_rt_daily_jobs JOIN ancestor ON etl_job_name = name)
    SELECT name FROM ancestor;
$$;

CREATE VIEW dq.job_status AS
SELECT job.etl_job_name, job.app_group_name, job.is_active, job.is_paused, job.cron_expression, job.time_zone,
       job.last_run_id, run.status AS last_status, run.message AS last_message,
       job.last_started_at, job.last_finished_at,
       schedule.next_fire_at, due.due_at,
       coalesce(job.is_active AND NOT job.is_paused AND due.due_at + job.overdue_after < now(), false) AS is_overdue,
       request.retry_at, schedule.schedule_error
FROM dq.etl_rt_daily_jobs job
LEFT JOIN dq.runs run ON run.run_id = job.last_run_id
LEFT JOIN dq.schedules schedule
       ON (schedule.etl_job_name, schedule.cron_expression, schedule.time_zone)
          = (job.etl_job_name, job.cron_expression, job.time_zone)
      AND job.is_active AND NOT job.is_paused
CROSS JOIN LATERAL (
    SELECT min(due_at) AS due_at, min(not_before) FILTER (WHERE retries > 0 AND run_id IS NULL) AS retry_at
    FROM dq.run_requests WHERE etl_job_name = job.etl_job_name AND outcome IS NULL) request
-- A fire time in the past is due though it has no request, as when no scheduler is running.
CROSS JOIN LATERAL (
    SELECT least(request.due_at, CASE WHEN schedule.next_fire_at <= now() THEN schedule.next_fire_at END) AS due_at) due;
COMMENT ON VIEW dq.job_status IS 'A row per job: its last result, its next fire time, and whether it is late.';
COMMENT ON COLUMN dq.job_status.due_at IS 'The oldest due time whose run has not finished.';
COMMENT ON COLUMN dq.job_status.retry_at IS 'When a run that met a transient fault will be tried again.';

--changeset sluice:quartz splitStatements:false
-- The tables that Quartz's JDBC store reads, under the names that it expects.
CREATE TABLE dq.qrtz_job_details (
    sched_name text, job_name text, job_group text, description text, job_class_name text NOT NULL,
    is_durable boolean NOT NULL, is_nonconcurrent boolean NOT NULL, is_update_data boolean NOT NULL,
    requests_recovery boolean NOT NULL, job_data bytea,
    PRIMARY KEY (sched_name, job_name, job_group)
);
CREATE TABLE dq.qrtz_triggers (
    sched_name text, trigger_name text, trigger_group text, job_name text NOT NULL, job_group text NOT NULL,
    description text, next_fire_time bigint, prev_fire_time bigint, priority integer, trigger_state text NOT NULL,
    trigger_type text NOT NULL, start_time bigint NOT NULL, end_time bigint, calendar_name text,
    misfire_instr smallint, job_data bytea,
    PRIMARY KEY (sched_name, trigger_name, trigger_group),
    FOREIGN KEY (sched_name, job_name, job_group) REFERENCES dq.qrtz_job_details
);
CREATE TABLE dq.qrtz_simple_triggers (
    sched_name text, trigger_name text, trigger_group text,
    repeat_count bigint NOT NULL, repeat_interval bigint NOT NULL, times_triggered bigint NOT NULL,
    PRIMARY KEY (sched_name, trigger_name, trigger_group),
    FOREIGN KEY (sched_name, trigger_name, trigger_group) REFERENCES dq.qrtz_triggers
);
-- Sluice stores no trigger of these three kinds, but Quartz may look in each when it deletes one.
CREATE TABLE dq.qrtz_cron_triggers (sched_name text, trigger_name text, trigger_group text);
CREATE TABLE dq.qrtz_simprop_triggers (LIKE dq.qrtz_cron_triggers);
CREATE TABLE dq.qrtz_blob_triggers (LIKE dq.qrtz_cron_triggers);
CREATE TABLE dq.qrtz_paused_trigger_grps (sched_name text, trigger_group text, PRIMARY KEY (sched_name, trigger_group));
CREATE TABLE dq.qrtz_fired_triggers (
    sched_name text, entry_id text, trigger_name text NOT NULL, trigger_group text NOT NULL,
    instance_name text NOT NULL, fired_time bigint NOT NULL, sched_time bigint NOT NULL, priority integer NOT NULL,
    state text NOT NULL, job_name text, job_group text, is_nonconcurrent boolean, requests_recovery boolean,
    PRIMARY KEY (sched_name, entry_id)
);
CREATE TABLE dq.qrtz_scheduler_state (
    sched_name text, instance_name text, last_checkin_time bigint NOT NULL, checkin_interval bigint NOT NULL,
    PRIMARY KEY (sched_name, instance_name)
);
CREATE TABLE dq.qrtz_locks (sched_name text, lock_name text, PRIMARY KEY (sched_name, lock_name));
-- Quartz would add these on first use, and two processes that start together would collide.
INSERT INTO dq.qrtz_locks VALUES ('sluice', 'TRIGGER_ACCESS'), ('sluice', 'STATE_ACCESS');
