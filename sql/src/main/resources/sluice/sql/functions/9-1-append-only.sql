-- Privileges alone would not do, since GRANT ALL and pg_write_all_data are common. The guards run with the caller's
-- rights, so that Sluice's SECURITY DEFINER functions pass as the owner.
CREATE OR REPLACE FUNCTION dq.acts_as_owner() RETURNS boolean LANGUAGE sql STABLE
RETURN (SELECT pg_has_role(relowner, 'USAGE') FROM pg_catalog.pg_class WHERE oid = 'dq.run_log'::regclass);
COMMENT ON FUNCTION dq.acts_as_owner IS 'Whether the current role has the rights of the role that ran sluice init.';

-- It calls nothing in schema dq, which a role that writes to a reject table may have no right to use.
CREATE OR REPLACE FUNCTION dq.refuse_unless_owner() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    -- A steward, who may update dq_status and no other column, is left to the trigger on each row.
    IF (TG_OP, TG_LEVEL) = ('UPDATE', 'STATEMENT') AND '{dq_status}' = ARRAY(
        SELECT attname FROM pg_attribute WHERE attrelid = TG_RELID AND attnum > 0 AND has_column_privilege(attrelid, attnum, 'UPDATE')) THEN
        RETURN NULL;
    END IF;
    IF NOT EXISTS (SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                   WHERE (c.oid = TG_RELID OR (nspname, relname) = ('dq', 'run_log')) AND pg_has_role(relowner, 'USAGE')) THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('%s is part of the audit trail, and only its owner may %s it', TG_RELID::regclass, TG_OP);
    END IF;
    RETURN NULL;
END $$;

-- Its arguments are the columns for who and when.
CREATE OR REPLACE FUNCTION dq.stamp() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF dq.acts_as_owner() THEN
        RETURN NEW;
    ELSIF TG_TABLE_NAME = 'corrections' THEN
        -- A faithful copy keeps the name of the steward who made the correction.
        IF EXISTS (SELECT FROM dq.corrections
                   WHERE (correction_id, new_values, reason, corrected_by, corrected_at)
                       = (NEW.carried_from, NEW.new_values, NEW.reason, NEW.corrected_by, NEW.corrected_at))
           AND has_table_privilege('dq.run_log', 'INSERT') THEN
            RETURN NEW;
        END IF;
    ELSIF TG_TABLE_NAME = 'reject_changes' AND NOT has_table_privilege('dq.run_log', 'INSERT') THEN
        IF NEW.action <> 'dismissed' OR NEW.by_run_id IS NOT NULL THEN
            RAISE insufficient_privilege USING MESSAGE = 'a steward may record nothing but a dismissal';
        END IF;
    END IF;
    RETURN jsonb_populate_record(NEW, jsonb_build_object(TG_ARGV[0], session_user, TG_ARGV[1], clock_timestamp()));
END $$;

CREATE OR REPLACE FUNCTION dq.guard_run() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    changed text[];
BEGIN
    IF dq.acts_as_owner() THEN
        RETURN NEW;
    END IF;
    changed := ARRAY(SELECT key FROM jsonb_each(to_jsonb(NEW)) WHERE value <> to_jsonb(OLD) -> key);
    IF changed && '{run_id,etl_job_name,started_by,started_at,transaction_id,parameters}' OR NOT (
        changed = '{}'
        OR (OLD.started_by = session_user AND (OLD.status = 'running' OR OLD.transaction_id = pg_current_xact_id()::text::bigint))
        -- Any runner records that a run has died, and the run's own may then say why.
        OR (OLD.status = 'running' AND NEW.status = 'failed' AND changed <@ '{status,message,finished_at}'
            AND NOT dq.is_in_progress(OLD.transaction_id))
        OR (OLD.started_by = session_user AND OLD.message LIKE 'The run was killed %' AND changed = '{message}')) THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('run %s is part of the audit trail, and only the owner of schema dq may change it', OLD.run_id);
    END IF;
    IF changed && '{status,finished_at}' THEN
        NEW.finished_at := clock_timestamp();
    END IF;
    RETURN NEW;
END $$;

-- The runs below zero are a rule type's examples, which sluice check rolls back.
CREATE OR REPLACE FUNCTION dq.guard_result() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    run bigint := coalesce(OLD.run_id, NEW.run_id);
BEGIN
    IF dq.acts_as_owner() OR run < 0 THEN
        RETURN NEW;
    ELSIF NOT EXISTS (SELECT FROM dq.run_log WHERE run_id = run AND transaction_id = pg_current_xact_id()::text::bigint) THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('run %s is part of the audit trail, and only the run itself may write its results', run);
    END IF;
    RETURN NEW;
END $$;

-- A template, a job's parameters and its stage all change what an approved rule does.
CREATE OR REPLACE FUNCTION dq.guard_definition() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF dq.acts_as_owner() THEN
        NULL;
    ELSIF jsonb_build_array(to_jsonb(OLD), to_jsonb(NEW)) @> '[{"is_built_in": true}]' THEN
        RAISE insufficient_privilege USING MESSAGE = 'only the owner of schema dq may change a built-in rule type',
            HINT = 'Copy it under another name, with is_built_in false.';
    ELSIF dq.definition_of(OLD) - 'is_paused' IS DISTINCT FROM dq.definition_of(NEW) - 'is_paused' AND dq.four_eyes_is_on() THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'while four-eyes approval is on, only the owner of schema dq may change jobs and rule types';
    END IF;
    RETURN coalesce(NEW, OLD);
END $$;

-- Only what is missing is created, so that init does not lock these tables against runs.
DO $$
DECLARE
    guard record;
BEGIN
    FOR guard IN
        SELECT name, events, level, call, guarded FROM (VALUES
            ('owner_only', 'INSERT OR UPDATE OR DELETE OR TRUNCATE', 'STATEMENT', 'refuse_unless_owner()',
             'rule_history job_history rule_type_history rule_reviews four_eyes_switches run_approvals roles seal_chain seal_head seal_queue'),
            ('append_only', 'UPDATE OR DELETE OR TRUNCATE', 'STATEMENT', 'refuse_unless_owner()',
             'rule_results run_outputs reject_changes corrections cancellations seals seal_chunks'),
            ('append_only', 'UPDATE OR DELETE OR TRUNCATE', 'STATEMENT', 'refuse_unless_owner()',
             'fuzzy_groups fuzzy_matches fuzzy_statistics fuzzy_fingerprints'),
            ('owner_only', 'INSERT OR UPDATE OR DELETE OR TRUNCATE', 'STATEMENT', 'refuse_unless_owner()', 'fuzzy_decisions'),
            ('append_only', 'DELETE OR TRUNCATE', 'STATEMENT', 'refuse_unless_owner()', 'run_log loads'),
            ('owner_only', 'TRUNCATE', 'STATEMENT', 'refuse_unless_owner()', 'etl_rt_daily_jobs etl_dq_rule_type'),
            ('guard', 'INSERT OR UPDATE OR DELETE', 'ROW', 'guard_definition()', 'etl_rt_daily_jobs etl_dq_rule_type'),
            ('guard', 'UPDATE', 'ROW', 'guard_run()', 'run_log'),
            ('guard', 'INSERT', 'ROW', 'guard_result()', 'rule_results run_outputs'),
            ('guard', 'UPDATE', 'ROW', 'guard_result()', 'loads'),
            ('stamp', 'INSERT', 'ROW', 'stamp(started_by, started_at)', 'run_log'),
            ('stamp', 'INSERT', 'ROW', 'stamp(changed_by, changed_at)', 'reject_changes'),
            ('stamp', 'INSERT', 'ROW', 'stamp(corrected_by, corrected_at)', 'corrections'),
            ('stamp', 'INSERT', 'ROW', 'stamp(cancelled_by, cancelled_at)', 'cancellations'),
            ('stamp', 'INSERT', 'ROW', 'stamp(sealed_by, sealed_at)', 'seals')
        ) guards (name, events, level, call, tables), string_to_table(tables, ' ') guarded, to_regclass('dq.' || guarded) target
        WHERE target IS NOT NULL AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = target AND tgname = name)
    LOOP
        EXECUTE format('CREATE TRIGGER %s BEFORE %s ON dq.%s FOR EACH %s EXECUTE FUNCTION dq.%s',
                       guard.name, guard.events, guard.guarded, guard.level, guard.call);
    END LOOP;
END $$;
