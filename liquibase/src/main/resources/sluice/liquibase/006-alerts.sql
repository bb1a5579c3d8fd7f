--liquibase formatted sql

--changeset sluice:alerts splitStatements:false
CREATE TABLE dq.etl_dq_alert (
    channel_id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    channel_name      text NOT NULL UNIQUE CONSTRAINT channel_name_is_not_blank CHECK (btrim(channel_name) <> ''),
    kind              text NOT NULL
        CONSTRAINT kind_is_webhook_slack_email_or_openlineage CHECK (kind IN ('webhook', 'slack', 'email', 'openlineage')),
    target            text,
    target_variable   text CONSTRAINT target_variable_starts_with_sluice_alert CHECK (target_variable ~ '^SLUICE_ALERT_[A-Z0-9_]+$'),
    secret_variable   text CONSTRAINT secret_variable_starts_with_sluice_alert CHECK (secret_variable ~ '^SLUICE_ALERT_[A-Z0-9_]+$'),
    events            text[] NOT NULL DEFAULT '{held,failed,overdue,recovered}'
        CONSTRAINT events_are_held_failed_overdue_or_recovered CHECK (events <@ '{held,failed,overdue,recovered}')
        CONSTRAINT events_include_held_failed_or_overdue CHECK (events && '{held,failed,overdue}'),
    etl_job_name      text,
    app_group_name    text,
    is_active         boolean NOT NULL DEFAULT true,
    mail_from         text CONSTRAINT mail_from_is_an_address CHECK (mail_from ~ '^[^[:cntrl:]]+@[^[:cntrl:]]+$'),
    smtp_host         text,
    smtp_port         integer NOT NULL DEFAULT 587 CONSTRAINT smtp_port_is_1_to_65535 CHECK (smtp_port BETWEEN 1 AND 65535),
    smtp_user         text,
    smtp_security     text CONSTRAINT smtp_security_is_starttls_tls_or_none CHECK (smtp_security IN ('starttls', 'tls', 'none')),
    dataset_namespace text,
    CONSTRAINT has_either_target_or_target_variable CHECK (num_nonnulls(target, target_variable) = 1),
    CONSTRAINT target_is_an_http_url_with_no_login CHECK (kind = 'email' OR target ~ '^(http|https)://[^/@[:space:]]+(/\S*)*$'),
    CONSTRAINT target_is_a_list_of_addresses CHECK (kind <> 'email' OR target ~ '^[^[:cntrl:]]+@[^[:cntrl:]]+$'),
    CONSTRAINT email_has_smtp_host_and_mail_from CHECK (kind <> 'email' OR num_nulls(smtp_host, mail_from) = 0),
    CONSTRAINT smtp_user_goes_with_secret_variable CHECK (kind <> 'email' OR (smtp_user IS NULL) = (secret_variable IS NULL)),
    CONSTRAINT names_a_job_or_a_group_not_both CHECK (num_nonnulls(etl_job_name, app_group_name) <= 1)
);
COMMENT ON TABLE dq.etl_dq_alert IS 'A row per channel that sluice serve sends alerts or lineage to. With no row, nothing is sent.';
COMMENT ON COLUMN dq.etl_dq_alert.channel_id IS 'Ties the outbox to the channel, whatever it is renamed to.';
COMMENT ON COLUMN dq.etl_dq_alert.channel_name IS 'Stands for the channel in logs and metrics.';
COMMENT ON COLUMN dq.etl_dq_alert.kind IS 'webhook (plain JSON), slack, email or openlineage.';
COMMENT ON COLUMN dq.etl_dq_alert.target IS 'The URL to post to. For email, the recipients, separated by commas.';
COMMENT ON COLUMN dq.etl_dq_alert.target_variable IS 'In place of target: the SLUICE_ALERT_... variable of sluice serve that holds it. For a secret URL such as Slack''s.';
COMMENT ON COLUMN dq.etl_dq_alert.secret_variable IS 'The SLUICE_ALERT_... variable of sluice serve that holds a bearer token, or the SMTP password.';
COMMENT ON COLUMN dq.etl_dq_alert.events IS 'Which of held, failed, overdue and recovered to send. An openlineage channel gets every run''s start and end instead.';
COMMENT ON COLUMN dq.etl_dq_alert.etl_job_name IS 'Only this job. NULL means every job.';
COMMENT ON COLUMN dq.etl_dq_alert.app_group_name IS 'Only this group''s jobs. NULL means every group.';
COMMENT ON COLUMN dq.etl_dq_alert.is_active IS 'An inactive channel gets no new alerts, and its unsent ones wait.';
COMMENT ON COLUMN dq.etl_dq_alert.mail_from IS 'For email: the sender''s address.';
COMMENT ON COLUMN dq.etl_dq_alert.smtp_host IS 'For email: the mail server.';
COMMENT ON COLUMN dq.etl_dq_alert.smtp_port IS 'For email: the mail server''s port.';
COMMENT ON COLUMN dq.etl_dq_alert.smtp_user IS 'For email: the login, whose password is named by secret_variable.';
COMMENT ON COLUMN dq.etl_dq_alert.smtp_security IS 'For email: starttls, tls or none. NULL means STARTTLS, required when there is a password, else used if offered.';
COMMENT ON COLUMN dq.etl_dq_alert.dataset_namespace IS 'For openlineage: postgres://host:port as other tools name this server. NULL means as sluice serve reaches it.';

-- Neither table has a foreign key to the channel: editing a channel must never block or fail a run.
CREATE TABLE dq.alert_outbox (
    outbox_id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    alert_id        uuid NOT NULL DEFAULT gen_random_uuid(),
    channel_id      bigint NOT NULL,
    etl_job_name    text NOT NULL,
    event           text NOT NULL CHECK (event IN ('held', 'failed', 'overdue', 'recovered', 'started', 'published')),
    facts           jsonb NOT NULL,
    status          text NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'sent', 'refused')),
    attempts        integer NOT NULL DEFAULT 0,
    last_error      text,
    created_at      timestamptz NOT NULL DEFAULT clock_timestamp(),
    next_attempt_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    finished_at     timestamptz
);
CREATE INDEX alerts_due ON dq.alert_outbox (channel_id, next_attempt_at) WHERE status = 'pending';
CREATE INDEX alerts_in_order ON dq.alert_outbox (channel_id, etl_job_name, outbox_id) WHERE status = 'pending';
CREATE INDEX alerts_refused ON dq.alert_outbox (channel_id) WHERE status = 'refused';
CREATE INDEX alerts_by_age ON dq.alert_outbox (finished_at);
COMMENT ON TABLE dq.alert_outbox IS 'A row per alert and channel, written with the run''s outcome and sent by sluice serve.';
COMMENT ON COLUMN dq.alert_outbox.alert_id IS 'The same on every attempt, so that a receiver can drop a repeat.';
COMMENT ON COLUMN dq.alert_outbox.facts IS 'IDs, times and counts. Never row values or secrets.';
COMMENT ON COLUMN dq.alert_outbox.status IS 'pending, sent, or refused (the receiver will never take this one). Set it to pending to send again.';
COMMENT ON COLUMN dq.alert_outbox.last_error IS 'Why the latest attempt failed.';
COMMENT ON COLUMN dq.alert_outbox.next_attempt_at IS 'No sender takes the alert before this. A sender moves it on as it takes the alert, and again on failure.';

CREATE TABLE dq.open_alerts (
    etl_job_name text,
    channel_id   bigint,
    event        text,
    occasion     text,
    PRIMARY KEY (etl_job_name, channel_id, event, occasion)
);
COMMENT ON TABLE dq.open_alerts IS 'What each channel has been told since a job last published, so that it is told once, and hears of the recovery.';
COMMENT ON COLUMN dq.open_alerts.occasion IS 'The run date of a failure, the batch of a hold, or the missed due time.';

CREATE VIEW dq.job_channels AS
SELECT job.etl_job_name, job.app_group_name, channel_id, kind, events
FROM dq.etl_rt_daily_jobs job
JOIN dq.etl_dq_alert channel
    ON channel.is_active
    AND job.etl_job_name = coalesce(channel.etl_job_name, job.etl_job_name)
    AND job.app_group_name = coalesce(channel.app_group_name, job.app_group_name);
COMMENT ON VIEW dq.job_channels IS 'Which channels hear of which jobs.';

CREATE FUNCTION dq.open_alert(job text, what text, this_occasion text, facts jsonb) RETURNS void LANGUAGE sql AS $$
    WITH news AS (
        INSERT INTO dq.open_alerts
        SELECT job, channel_id, what, this_occasion FROM dq.job_channels
        WHERE etl_job_name = job AND kind <> 'openlineage' AND what = ANY (events)
        ORDER BY channel_id
        ON CONFLICT DO NOTHING
        RETURNING channel_id)
    INSERT INTO dq.alert_outbox (channel_id, etl_job_name, event, facts) SELECT channel_id, job, what, facts FROM news
$$;

CREATE FUNCTION dq.close_alerts(job text, facts jsonb) RETURNS void LANGUAGE sql AS $$
    WITH closed AS (DELETE FROM dq.open_alerts WHERE etl_job_name = job RETURNING channel_id)
    INSERT INTO dq.alert_outbox (channel_id, etl_job_name, event, facts)
    SELECT channel_id, job, 'recovered', facts FROM dq.job_channels
    WHERE etl_job_name = job AND 'recovered' = ANY (events) AND channel_id IN (SELECT channel_id FROM closed)
$$;

CREATE FUNCTION dq.lineage_facts(run dq.run_log) RETURNS jsonb LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object(
        'stage_table', job.stage_table_name,
        'load_table', job.load_params ->> 'table',
        'output_tables', (SELECT jsonb_object_agg(purpose, format('%s.%I', relnamespace::regnamespace, relname) ORDER BY pg_class.oid)
                          FROM dq.output_tables JOIN pg_class ON pg_class.oid = output_table
                          WHERE output_tables.etl_job_name = job.etl_job_name),
        'rules', (SELECT jsonb_agg(jsonb_build_object('rule', dq_rule_id, 'outcome', outcome) ORDER BY dq_rule_id)
                  FROM dq.rule_results WHERE run_id = run.run_id))
    FROM dq.etl_rt_daily_jobs job WHERE job.etl_job_name = run.etl_job_name
$$;

-- Runs as its owner, so that a role which runs jobs needs no right to read the channels' URLs.
CREATE FUNCTION dq.alert_on_run() RETURNS trigger LANGUAGE plpgsql
SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET timezone = 'UTC' SET datestyle = 'ISO' AS $$
DECLARE
    job_group text := (SELECT app_group_name FROM dq.job_channels WHERE etl_job_name = NEW.etl_job_name LIMIT 1);
    run_facts jsonb;
BEGIN
    IF job_group IS NULL THEN
        -- A channel that is switched off must not come back believing that the trouble goes on.
        DELETE FROM dq.open_alerts WHERE etl_job_name = NEW.etl_job_name AND NEW.status = 'published';
        RETURN NULL;
    END IF;
    run_facts := jsonb_build_object(
        'group', job_group, 'run_id', NEW.run_id, 'run_date', NEW.run_date, 'message', left(NEW.message, 2000),
        'started_at', NEW.started_at, 'finished_at', NEW.finished_at,
        'rows_read', NEW.rows_read, 'rows_passed', NEW.rows_passed, 'rows_rejected', NEW.rows_rejected,
        'rows_duplicate', NEW.rows_duplicate, 'rows_loaded', NEW.rows_loaded);

    INSERT INTO dq.alert_outbox (channel_id, etl_job_name, event, facts)
    SELECT channel_id, etl_job_name, replace(NEW.status, 'running', 'started'), run_facts || dq.lineage_facts(NEW)
    FROM dq.job_channels WHERE etl_job_name = NEW.etl_job_name AND kind = 'openlineage';

    IF NEW.status = 'published' THEN
        PERFORM dq.close_alerts(NEW.etl_job_name, run_facts);
    ELSIF NEW.status = 'held' THEN
        PERFORM dq.open_alert(NEW.etl_job_name, 'held', md5(concat_ws(' ', NEW.run_date, NEW.batch_digest, NEW.batch_id)), run_facts);
    ELSIF NEW.status = 'failed' THEN
        -- Retries are for the same date, so they add nothing, while tomorrow's failure is told again.
        PERFORM dq.open_alert(NEW.etl_job_name, 'failed', NEW.run_date::text, run_facts);
    END IF;
    RETURN NULL;
END $$;
REVOKE EXECUTE ON FUNCTION dq.alert_on_run FROM PUBLIC;
CREATE TRIGGER alert_on_start AFTER INSERT ON dq.run_log FOR EACH ROW EXECUTE FUNCTION dq.alert_on_run();
CREATE TRIGGER alert_on_outcome AFTER UPDATE OF status ON dq.run_log
FOR EACH ROW WHEN (OLD.status <> NEW.status) EXECUTE FUNCTION dq.alert_on_run();

CREATE FUNCTION dq.alert_on_overdue() RETURNS void LANGUAGE plpgsql SET timezone = 'UTC' SET datestyle = 'ISO' AS $$
BEGIN
    IF EXISTS (SELECT FROM dq.etl_dq_alert WHERE is_active) THEN
        PERFORM dq.open_alert(etl_job_name, 'overdue', due_at::text, jsonb_build_object('group', app_group_name, 'due_at', due_at))
        FROM (SELECT DISTINCT etl_job_name, channel.app_group_name, due_at
              FROM dq.job_status status JOIN dq.job_channels channel USING (etl_job_name)
              WHERE is_overdue AND kind <> 'openlineage' AND 'overdue' = ANY (events)
                  AND NOT EXISTS (SELECT FROM dq.open_alerts told
                                  WHERE (told.etl_job_name, told.channel_id, told.event, told.occasion)
                                      = (status.etl_job_name, channel.channel_id, 'overdue', status.due_at::text))) untold;
    END IF;
END $$;

-- Finds the last success of a job that has been failing for months without reading those months.
CREATE INDEX published_runs_by_job ON dq.run_log (etl_job_name, run_id) WHERE status = 'published';
