-- After the roles, which its policies name, and before the grants.

CREATE OR REPLACE FUNCTION dq.record_domain_change() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    nothing constant text := format('(TABLE %s LIMIT 0)', TG_RELID::regclass);
BEGIN
    EXECUTE format($sql$
        WITH earlier AS (SELECT to_jsonb(t) AS entry FROM %s t), later AS (SELECT to_jsonb(t) AS entry FROM %s t),
        changes AS (
            SELECT 'removed' AS action, entry FROM (TABLE earlier EXCEPT TABLE later) gone
            UNION ALL
            SELECT 'added', entry FROM (TABLE later EXCEPT TABLE earlier) come
        ), versions AS (
            INSERT INTO dq.domain_versions AS known
            SELECT DISTINCT entry ->> 'domain_name', 1, pg_current_xact_id()::text::bigint FROM changes ORDER BY 1
            ON CONFLICT (domain_name) DO UPDATE
            SET version = known.version + (known.transaction_id <> excluded.transaction_id)::int, transaction_id = excluded.transaction_id
            RETURNING domain_name, version)
        INSERT INTO dq.domain_history (domain_name, version, action, entry)
        SELECT domain_name, version, action, jsonb_strip_nulls(entry - 'domain_name')
        FROM changes JOIN versions ON domain_name = entry ->> 'domain_name' ORDER BY action DESC$sql$,
        CASE TG_OP WHEN 'INSERT' THEN nothing WHEN 'TRUNCATE' THEN TG_RELID::regclass::text ELSE 'old_rows' END,
        CASE WHEN TG_OP IN ('INSERT', 'UPDATE') THEN 'new_rows' ELSE nothing END);
    RETURN NULL;
END $$;
REVOKE ALL ON FUNCTION dq.record_domain_change FROM PUBLIC;

-- A domain holds SQL that approved rules run.
CREATE OR REPLACE FUNCTION dq.guard_domain() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF NOT dq.acts_as_owner() AND dq.four_eyes_is_on() THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'while four-eyes approval is on, only the owner of schema dq may change dq.etl_dq_domain';
    END IF;
    RETURN coalesce(NEW, OLD);
END $$;

CREATE OR REPLACE FUNCTION dq.stamp_decision() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF OLD.status <> 'pending' THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = format('Suggestion %s is already %s.', OLD.suggestion_id, OLD.status);
    END IF;
    NEW.decided_by := session_user;
    NEW.decided_at := clock_timestamp();
    RETURN NEW;
END $$;

CREATE OR REPLACE FUNCTION dq.jobs_in_sight() RETURNS text[] LANGUAGE sql STABLE
RETURN ARRAY(
    SELECT unnest(dq.names_of(etl_job_name)) FROM dq.run_log run
    WHERE run_id IN (SELECT max(run_id) FROM dq.run_log WHERE status IN ('published', 'held') GROUP BY etl_job_name)
      AND has_table_privilege(dq.reject_table_of(run), 'SELECT')
    UNION
    SELECT etl_job_name FROM dq.run_log WHERE transaction_id = pg_current_xact_id_if_assigned()::text::bigint);
COMMENT ON FUNCTION dq.jobs_in_sight IS 'The jobs whose values the current role may see: those whose rejects it may read, and the one that it is running.';

-- Only what is missing is created, so that init does not lock these tables against runs.
DO $$
DECLARE
    item record;
    name text;
BEGIN
    FOR item IN
        SELECT trigger_name, target, format(definition, target) AS definition FROM (VALUES
            ('record_insert', 'AFTER INSERT ON %s REFERENCING NEW TABLE new_rows EXECUTE FUNCTION dq.record_domain_change()', 'etl\_dq\_domain%'),
            ('record_update', 'AFTER UPDATE ON %s REFERENCING OLD TABLE old_rows NEW TABLE new_rows EXECUTE FUNCTION dq.record_domain_change()', 'etl\_dq\_domain%'),
            ('record_delete', 'AFTER DELETE ON %s REFERENCING OLD TABLE old_rows EXECUTE FUNCTION dq.record_domain_change()', 'etl\_dq\_domain%'),
            ('record_truncate', 'BEFORE TRUNCATE ON %s EXECUTE FUNCTION dq.record_domain_change()', 'etl\_dq\_domain%'),
            ('guard', 'BEFORE INSERT OR UPDATE OR DELETE ON %s FOR EACH ROW EXECUTE FUNCTION dq.guard_domain()', 'etl_dq_domain'),
            ('stamp', 'BEFORE UPDATE OF status ON %s FOR EACH ROW EXECUTE FUNCTION dq.stamp_decision()', 'value_suggestions'),
            ('guard', 'BEFORE INSERT ON %s FOR EACH ROW EXECUTE FUNCTION dq.guard_result()', 'cleansing_results'),
            ('append_only', 'BEFORE UPDATE OR DELETE OR TRUNCATE ON %s EXECUTE FUNCTION dq.refuse_unless_owner()', '(value_changes|cleansing_results)'),
            ('owner_only', 'BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON %s EXECUTE FUNCTION dq.refuse_unless_owner()', 'domain_(history|versions)')
        ) triggers (trigger_name, definition, tables),
        LATERAL (SELECT oid::regclass AS target FROM pg_class
                 WHERE relnamespace = 'dq'::regnamespace AND relkind = 'r' AND relname SIMILAR TO tables) targets
        WHERE NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = target AND tgname = trigger_name)
    LOOP
        EXECUTE format('CREATE TRIGGER %s %s', item.trigger_name, item.definition);
    END LOOP;
    FOR name IN
        SELECT 'dq.' || held FROM unnest('{value_changes,value_suggestions,cleansing_cache}'::text[]) held
        WHERE NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = ('dq.' || held)::regclass AND polname = 'follows_reject_table')
    LOOP
        EXECUTE format($sql$
            ALTER TABLE %1$s ENABLE ROW LEVEL SECURITY;
            CREATE POLICY follows_reject_table ON %1$s USING (
                etl_job_name = ANY ((SELECT dq.jobs_in_sight())::text[])
                OR etl_job_name IS NULL AND EXISTS (SELECT FROM unnest(dq.role_names('steward', 'auditor')) reader WHERE pg_has_role(reader, 'USAGE')))$sql$,
            name);
    END LOOP;
    IF NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = 'dq.value_changes'::regclass AND polname = 'own_run') THEN
        CREATE POLICY own_run ON dq.value_changes AS RESTRICTIVE FOR INSERT WITH CHECK (
            run_id IN (SELECT run.run_id FROM dq.run_log run WHERE transaction_id = pg_current_xact_id()::text::bigint));
        CREATE POLICY answers_stay ON dq.value_suggestions AS RESTRICTIVE FOR DELETE USING (status = 'pending');
    END IF;
END $$;

CREATE OR REPLACE VIEW dq.pending_values WITH (security_invoker) AS
SELECT suggestion_id, domain_name, etl_job_name, value, suggested, confidence, row_count, reason
FROM dq.value_suggestions asked
WHERE status = 'pending'
  AND NOT EXISTS (SELECT FROM dq.etl_dq_domain_value known WHERE (known.domain_name, known.value) = (asked.domain_name, asked.value));
COMMENT ON VIEW dq.pending_values IS 'The suggestions that wait for a steward.';

CREATE OR REPLACE FUNCTION dq.take_suggestions(ids bigint[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    wrong bigint;
BEGIN
    -- One steward at a time, so that two answers cannot make a cycle between them.
    PERFORM pg_advisory_xact_lock(hashtextextended('sluice suggestions', 0));
    SELECT min(id) INTO wrong FROM unnest(ids) id WHERE NOT EXISTS (SELECT FROM dq.pending_values WHERE suggestion_id = id);
    IF wrong IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = format('Suggestion %s is not pending. See: sluice knowledge pending', wrong);
    END IF;
END $$;
COMMENT ON FUNCTION dq.take_suggestions IS 'For Sluice''s own use.';

-- The answer holds for every job that asked the same.
CREATE OR REPLACE FUNCTION dq.close_suggestions(ids bigint[], decision text) RETURNS bigint LANGUAGE sql AS $$
    WITH closed AS (
        UPDATE dq.value_suggestions SET status = decision
        WHERE status = 'pending' AND (domain_name, value, coalesce(suggested, '')) IN (
            SELECT domain_name, value, coalesce(suggested, '') FROM dq.value_suggestions JOIN unnest(ids) id ON id = suggestion_id))
    SELECT count(DISTINCT id) FROM unnest(ids) id
$$;
COMMENT ON FUNCTION dq.close_suggestions IS 'For Sluice''s own use.';

CREATE OR REPLACE FUNCTION dq.approve_values(suggestion_ids bigint[], correct_to text DEFAULT NULL) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    wrong bigint;
BEGIN
    PERFORM dq.take_suggestions(suggestion_ids);
    IF btrim(correct_to) = '' THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = 'A value cannot be corrected to a blank. Refuse it as invalid.';
    END IF;
    SELECT min(suggestion_id) INTO wrong
    FROM dq.value_suggestions JOIN unnest(suggestion_ids) id ON id = suggestion_id JOIN dq.etl_dq_domain USING (domain_name)
    WHERE cardinality(parts) <> cardinality(string_to_array(correct_to, '|'));
    IF wrong IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('Suggestion %s is of a composite domain. Give each of its parts, with | between them.', wrong);
    END IF;
    INSERT INTO dq.etl_dq_domain_value (domain_name, value, corrected_to)
    SELECT DISTINCT ON (domain_name, value) domain_name, value, nullif(coalesce(correct_to, suggested), value)
    FROM dq.value_suggestions JOIN unnest(suggestion_ids) id ON id = suggestion_id ORDER BY domain_name, value, suggestion_id DESC;
    WITH RECURSIVE chain (id, domain_name, start, reached) AS (
        SELECT id, domain_name, value, corrected_to
        FROM dq.value_suggestions JOIN unnest(suggestion_ids) id ON id = suggestion_id JOIN dq.etl_dq_domain_value USING (domain_name, value)
        UNION
        SELECT id, chain.domain_name, start, corrected_to
        FROM chain JOIN dq.etl_dq_domain_value link ON (link.domain_name, value) = (chain.domain_name, reached))
    SELECT min(id) INTO wrong FROM chain WHERE reached = start;
    IF wrong IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('The correction of suggestion %s would lead back to its own value. Choose another.', wrong);
    END IF;
    RETURN dq.close_suggestions(suggestion_ids, 'approved');
END $$;
COMMENT ON FUNCTION dq.approve_values IS 'Teaches the domain each value: as a form of correct_to, else of what was suggested, else as valid.';

CREATE OR REPLACE FUNCTION dq.refuse_values(suggestion_ids bigint[], invalid boolean DEFAULT false) RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    PERFORM dq.take_suggestions(suggestion_ids);
    INSERT INTO dq.etl_dq_domain_refusal (domain_name, value, is_not)
    SELECT domain_name, value, suggested FROM dq.value_suggestions JOIN unnest(suggestion_ids) id ON id = suggestion_id
    WHERE suggested IS NOT NULL ON CONFLICT DO NOTHING;
    INSERT INTO dq.etl_dq_domain_value (domain_name, value, is_invalid)
    SELECT domain_name, value, true FROM dq.value_suggestions JOIN unnest(suggestion_ids) id ON id = suggestion_id
    WHERE suggested IS NULL OR invalid ON CONFLICT DO NOTHING;
    RETURN dq.close_suggestions(suggestion_ids, 'refused');
END $$;
COMMENT ON FUNCTION dq.refuse_values IS 'Teaches the domain that each value is not what was suggested. One with nothing suggested becomes invalid.';

CREATE OR REPLACE FUNCTION dq.holds_for(condition text, parts jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    holds boolean;
BEGIN
    EXECUTE 'SELECT ' || condition || ' FROM (SELECT $1 AS dq_parts) AS dq_value' INTO holds USING parts;
    RETURN holds;
EXCEPTION WHEN cardinality_violation OR data_exception OR integrity_constraint_violation OR plpgsql_error THEN
    RETURN false;
END $$;
COMMENT ON FUNCTION dq.holds_for IS 'For Sluice''s own use: a domain''s rule, for a value on which it may raise.';

-- A record is the person's if it holds a value that was asked for, or one of their rejects' that no more rows than those had.
CREATE OR REPLACE FUNCTION dq.erase_values(rejects regclass, job text, asked text[], beside text[], reject_count bigint, dry_run boolean)
RETURNS bigint LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    jobs text[] := ARRAY(SELECT DISTINCT etl_job_name FROM dq.run_log log
                         WHERE dq.reject_table_of(log) = rejects AND (job IS NULL OR etl_job_name = ANY (dq.names_of(job))));
    changes tid[];
    suggestions bigint[];
    learnt jsonb[];
BEGIN
    IF jobs = '{}' THEN
        RETURN 0;
    ELSIF NOT has_table_privilege(session_user, rejects, CASE WHEN dry_run THEN 'SELECT' ELSE 'UPDATE' END) THEN
        RAISE insufficient_privilege USING MESSAGE = format('permission denied for table %s', rejects);
    END IF;
    changes := ARRAY(
        SELECT ctid FROM dq.value_changes, LATERAL (SELECT ARRAY[source, output, suggested, determinant]
            || string_to_array(concat_ws(' | ', source, output, suggested, determinant), ' | ') AS held) texts
        WHERE etl_job_name = ANY (jobs) AND (held && asked OR row_count <= reject_count AND held && beside));
    suggestions := ARRAY(
        SELECT suggestion_id FROM dq.value_suggestions, LATERAL (SELECT ARRAY[value, suggested]
            || string_to_array(concat_ws(' | ', value, suggested), ' | ') AS held) texts
        WHERE (etl_job_name = ANY (jobs) OR etl_job_name IS NULL)
          AND (held && asked OR row_count <= reject_count AND (value || string_to_array(value, ' | ')) && beside
               OR value IN (SELECT source FROM dq.value_changes WHERE ctid = ANY (changes))));
    IF NOT dry_run THEN
        learnt := ARRAY(SELECT jsonb_build_array(domain_name, value) FROM dq.value_suggestions
                        WHERE suggestion_id = ANY (suggestions) AND status <> 'pending');
        DELETE FROM dq.etl_dq_domain_value WHERE jsonb_build_array(domain_name, value) = ANY (learnt);
        DELETE FROM dq.etl_dq_domain_refusal WHERE jsonb_build_array(domain_name, value) = ANY (learnt);
        UPDATE dq.domain_history SET entry = NULL WHERE learnt <> '{}' AND jsonb_build_array(domain_name, entry ->> 'value') = ANY (learnt);
        DELETE FROM dq.value_suggestions WHERE suggestion_id = ANY (suggestions);
        DELETE FROM dq.cleansing_cache WHERE etl_job_name = ANY (jobs);
        UPDATE dq.value_changes SET (source, output, suggested, determinant) = ('***', '***', NULL, NULL) WHERE ctid = ANY (changes);
    END IF;
    RETURN cardinality(changes) + cardinality(suggestions);
END $$;
COMMENT ON FUNCTION dq.erase_values IS 'For Sluice''s own use: see sluice erase.';
