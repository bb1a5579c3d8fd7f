--liquibase formatted sql

--changeset sluice:governance splitStatements:false
ALTER TABLE dq.etl_rt_daily_jobs ADD sensitive_columns text[] DEFAULT '{}';
COMMENT ON COLUMN dq.etl_rt_daily_jobs.sensitive_columns IS 'Stage columns whose values are shown as *** in samples, messages and reports.';

CREATE TABLE dq.job_history (
    etl_job_name text,
    job_version  integer,
    operation    text NOT NULL,
    definition   jsonb NOT NULL,
    changed_by   text NOT NULL DEFAULT session_user,
    changed_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (etl_job_name, job_version)
);
COMMENT ON TABLE dq.job_history IS 'Every version of every job, deleted jobs too. Written by a trigger on dq.etl_rt_daily_jobs.';
COMMENT ON COLUMN dq.job_history.job_version IS 'Counts from 1 for each job name. dq.runs names the version that a run used.';
COMMENT ON COLUMN dq.job_history.operation IS 'insert, update or delete. A delete repeats the job as it last stood, and a rename is a delete and an insert.';
COMMENT ON COLUMN dq.job_history.definition IS 'The job''s row, without the last_* columns that runs write.';
COMMENT ON COLUMN dq.job_history.changed_by IS 'The role that logged in, whatever SET ROLE it used.';

CREATE TABLE dq.rule_type_history (
    dq_rule_type text,
    type_version integer,
    operation    text NOT NULL,
    definition   jsonb NOT NULL,
    changed_by   text NOT NULL DEFAULT session_user,
    changed_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (dq_rule_type, type_version)
);
COMMENT ON TABLE dq.rule_type_history IS 'As dq.job_history, for the rule types that are not built in.';

-- JSON rather than a column each, so that a column added later is recorded too. NULL for a built-in rule type.
CREATE FUNCTION dq.definition_of(stored anyelement) RETURNS jsonb LANGUAGE sql STABLE SET intervalstyle = 'postgres' AS $$
    SELECT whole - '{last_run_id,last_status,last_started_at,last_finished_at}'::text[]
    FROM to_jsonb(stored) whole WHERE NOT whole @> '{"is_built_in": true}'
$$;

CREATE FUNCTION dq.add_version(source name, operation text, definition jsonb) RETURNS void LANGUAGE sql STRICT AS $$
    INSERT INTO dq.job_history
    SELECT name, (SELECT coalesce(max(job_version), 0) + 1 FROM dq.job_history WHERE etl_job_name = name), $2, $3
    FROM jsonb_extract_path_text($3, 'etl_job_name') name WHERE source = 'etl_rt_daily_jobs';
    INSERT INTO dq.rule_type_history
    SELECT name, (SELECT coalesce(max(type_version), 0) + 1 FROM dq.rule_type_history WHERE dq_rule_type = name), $2, $3
    FROM jsonb_extract_path_text($3, 'dq_rule_type') name WHERE source = 'etl_dq_rule_type';
$$;
REVOKE ALL ON FUNCTION dq.add_version FROM PUBLIC;

-- Its argument is the table's key.
CREATE FUNCTION dq.record_definition_change() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    earlier jsonb := dq.definition_of(OLD);
    later jsonb := dq.definition_of(NEW);
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        EXECUTE format('SELECT dq.add_version($1, ''delete'', dq.definition_of(stored)) FROM dq.%I stored', TG_TABLE_NAME)
        USING TG_TABLE_NAME;
    ELSIF earlier -> TG_ARGV[0] IS DISTINCT FROM later -> TG_ARGV[0] THEN
        PERFORM dq.add_version(TG_TABLE_NAME, 'delete', earlier), dq.add_version(TG_TABLE_NAME, 'insert', later);
    ELSIF earlier <> later THEN
        PERFORM dq.add_version(TG_TABLE_NAME, 'update', later);
    END IF;
    RETURN NULL;
END $$;
REVOKE ALL ON FUNCTION dq.record_definition_change FROM PUBLIC;
CREATE TRIGGER record_change AFTER INSERT OR UPDATE OR DELETE ON dq.etl_rt_daily_jobs
    FOR EACH ROW EXECUTE FUNCTION dq.record_definition_change('etl_job_name');
CREATE TRIGGER record_truncate BEFORE TRUNCATE ON dq.etl_rt_daily_jobs EXECUTE FUNCTION dq.record_definition_change();
CREATE TRIGGER record_change AFTER INSERT OR UPDATE OR DELETE ON dq.etl_dq_rule_type
    FOR EACH ROW EXECUTE FUNCTION dq.record_definition_change('dq_rule_type');
CREATE TRIGGER record_truncate BEFORE TRUNCATE ON dq.etl_dq_rule_type EXECUTE FUNCTION dq.record_definition_change();
SELECT dq.add_version('etl_rt_daily_jobs', 'insert', dq.definition_of(job)) FROM dq.etl_rt_daily_jobs job;
SELECT dq.add_version('etl_dq_rule_type', 'insert', dq.definition_of(own)) FROM dq.etl_dq_rule_type own;

CREATE TABLE dq.roles (
    duty        text PRIMARY KEY CHECK (duty IN ('author', 'operator', 'steward', 'auditor')),
    role_name   text NOT NULL,
    database_id bigint NOT NULL
);
COMMENT ON TABLE dq.roles IS 'The names of this database''s four roles, whether or not they have been created.';
COMMENT ON COLUMN dq.roles.database_id IS 'Tells a renamed database, which keeps its roles, from a copy, which must not share them.';

CREATE TABLE dq.four_eyes_switches (
    switch_id  bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    is_on      boolean NOT NULL,
    reason     text NOT NULL CONSTRAINT reason_is_not_blank CHECK (btrim(reason) <> ''),
    changed_by text NOT NULL DEFAULT session_user,
    changed_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
COMMENT ON TABLE dq.four_eyes_switches IS 'A row each time dq.set_four_eyes switched approval of rule changes on or off.';

CREATE FUNCTION dq.four_eyes_is_on() RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER
RETURN coalesce((SELECT is_on FROM dq.four_eyes_switches ORDER BY switch_id DESC LIMIT 1), false);

CREATE TABLE dq.rule_reviews (
    dq_rule_id   text,
    rule_version integer,
    verdict      text NOT NULL CHECK (verdict IN ('approved', 'refused', 'standing')),
    reason       text,
    reviewed_by  text NOT NULL DEFAULT session_user,
    reviewed_at  timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (dq_rule_id, rule_version),
    FOREIGN KEY (dq_rule_id, rule_version) REFERENCES dq.rule_history ON DELETE CASCADE
);
COMMENT ON TABLE dq.rule_reviews IS 'A row per version in dq.rule_history that has been decided on.';
COMMENT ON COLUMN dq.rule_reviews.verdict IS 'approved, refused, or standing: in force when approval was switched on, or put back by a refusal.';

CREATE VIEW dq.approved_rules AS
SELECT history.* FROM dq.rule_history history
WHERE operation <> 'delete' AND rule_version = (
    SELECT max(rule_version) FROM dq.rule_reviews WHERE dq_rule_id = history.dq_rule_id AND verdict <> 'refused');
COMMENT ON VIEW dq.approved_rules IS 'The rules that runs apply in place of dq.etl_dq_master while dq.four_eyes_is_on().';

CREATE VIEW dq.pending_rules AS
SELECT dq_rule_id, rule_version,
       CASE WHEN approved IS NULL THEN 'insert' WHEN proposed IS NULL THEN 'delete' ELSE 'update' END AS operation,
       ARRAY(SELECT DISTINCT changed_by FROM dq.rule_history edit
             WHERE edit.dq_rule_id = latest.dq_rule_id AND edit.rule_version > (
                 SELECT coalesce(max(rule_version), 0) FROM dq.rule_reviews WHERE dq_rule_id = latest.dq_rule_id)
             ORDER BY 1) AS authors,
       changed_at, approved, proposed
FROM (SELECT dq_rule_id, max(rule_version) AS rule_version, max(changed_at) AS changed_at FROM dq.rule_history history
      GROUP BY dq_rule_id
      HAVING max(rule_version) IS DISTINCT FROM (SELECT max(rule_version) FROM dq.rule_reviews WHERE dq_rule_id = history.dq_rule_id)) latest,
     LATERAL (SELECT (SELECT to_jsonb(rule) - '{rule_version,operation,changed_by,changed_at}'::text[]
                      FROM dq.approved_rules rule WHERE dq_rule_id = latest.dq_rule_id) AS approved,
                     (SELECT to_jsonb(rule) FROM dq.etl_dq_master rule WHERE dq_rule_id = latest.dq_rule_id) AS proposed
              OFFSET 0) sides
WHERE dq.four_eyes_is_on() AND approved IS DISTINCT FROM proposed;
COMMENT ON VIEW dq.pending_rules IS 'A row per rule whose latest version awaits dq.approve_rule or dq.refuse_rule.';
COMMENT ON COLUMN dq.pending_rules.authors IS 'Everyone who has edited the rule since its last review. None of them may approve it.';
