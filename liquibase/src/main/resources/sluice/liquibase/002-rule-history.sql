--liquibase formatted sql

--changeset sluice:rule-history splitStatements:false
CREATE TABLE dq.rule_history (
    LIKE dq.etl_dq_master,
    rule_version integer NOT NULL,
    operation    text NOT NULL,
    changed_by   text NOT NULL,
    changed_at   timestamptz NOT NULL,
    PRIMARY KEY (dq_rule_id, rule_version)
);
COMMENT ON TABLE dq.rule_history IS 'Every version of every rule, deleted rules too. Written by a trigger on dq.etl_dq_master.';
COMMENT ON COLUMN dq.rule_history.rule_version IS 'Counts from 1 for each rule ID. dq.rule_results names the version that a run used.';
COMMENT ON COLUMN dq.rule_history.operation IS 'insert, update or delete. A delete repeats the rule as it last stood.';
COMMENT ON COLUMN dq.rule_history.changed_by IS 'The role that logged in, whatever SET ROLE it used.';

CREATE FUNCTION dq.add_rule_version(rule dq.etl_dq_master, operation text) RETURNS void LANGUAGE sql AS $$
    INSERT INTO dq.rule_history
    SELECT * FROM jsonb_populate_record(NULL::dq.rule_history, to_jsonb(rule) || jsonb_build_object(
        'rule_version', (SELECT coalesce(max(rule_version), 0) + 1 FROM dq.rule_history WHERE dq_rule_id = rule.dq_rule_id),
        'operation', operation,
        'changed_by', session_user,
        'changed_at', clock_timestamp()))
$$;
REVOKE ALL ON FUNCTION dq.add_rule_version FROM PUBLIC;

-- Runs as the schema's owner, so that a rule's author needs no right to write history.
CREATE FUNCTION dq.record_rule_change() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        PERFORM dq.add_rule_version(rule, 'delete') FROM dq.etl_dq_master rule;
    ELSIF TG_OP = 'DELETE' THEN
        PERFORM dq.add_rule_version(OLD, 'delete');
    ELSIF TG_OP = 'INSERT' THEN
        PERFORM dq.add_rule_version(NEW, 'insert');
    ELSIF NEW.dq_rule_id <> OLD.dq_rule_id THEN
        PERFORM dq.add_rule_version(OLD, 'delete'), dq.add_rule_version(NEW, 'insert');
    ELSIF NEW IS DISTINCT FROM OLD THEN
        PERFORM dq.add_rule_version(NEW, 'update');
    END IF;
    RETURN NULL;
END
$$;
REVOKE ALL ON FUNCTION dq.record_rule_change FROM PUBLIC;
CREATE TRIGGER record_change AFTER INSERT OR UPDATE OR DELETE ON dq.etl_dq_master
    FOR EACH ROW EXECUTE FUNCTION dq.record_rule_change();
CREATE TRIGGER record_truncate BEFORE TRUNCATE ON dq.etl_dq_master
    FOR EACH STATEMENT EXECUTE FUNCTION dq.record_rule_change();
