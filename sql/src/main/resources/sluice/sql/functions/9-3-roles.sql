CREATE OR REPLACE FUNCTION dq.role_names(VARIADIC duties text[]) RETURNS text[] LANGUAGE sql STABLE SECURITY DEFINER
RETURN ARRAY(SELECT role_name FROM dq.roles WHERE duty = ANY (duties) AND to_regrole(role_name) IS NOT NULL ORDER BY duty);
COMMENT ON FUNCTION dq.role_names IS 'The roles for these duties, where they exist.';

-- Roles belong to the whole server, so each database has its own, and never adopts one that has rights in another.
DO $$
DECLARE
    here oid := (SELECT oid FROM pg_database WHERE datname = current_database());
    duties text[] := '{author,operator,steward,auditor}';
    plain text := regexp_replace(lower(current_database()::text COLLATE "C"), '[^a-z0-9_]', '_', 'g');
    taken text[] := ARRAY(SELECT rolname FROM pg_roles WHERE rolname LIKE 'sluice%' AND EXISTS (
        SELECT FROM pg_shdepend WHERE refclassid = 'pg_authid'::regclass AND refobjid = pg_roles.oid AND dbid NOT IN (0, here)));
    name text;
BEGIN
    FOR name IN DELETE FROM dq.roles WHERE database_id <> here::bigint AND role_name = ANY (taken) RETURNING role_name LOOP
        EXECUTE format('REVOKE ALL ON ALL TABLES IN SCHEMA dq FROM %1$I; REVOKE ALL ON ALL FUNCTIONS IN SCHEMA dq FROM %1$I;
                        REVOKE ALL ON SCHEMA dq FROM %1$I', name);
    END LOOP;
    UPDATE dq.roles SET database_id = here::bigint WHERE database_id <> here::bigint;
    IF plain <> current_database() OR length(plain) > 47
       OR taken && ARRAY(SELECT format('sluice_%s_%s', plain, unnest(duties))) THEN
        plain := left(plain, 36) || '_' || here;
    END IF;
    INSERT INTO dq.roles SELECT duty, format('sluice_%s_%s', plain, duty), here::bigint FROM unnest(duties) duty
    ON CONFLICT DO NOTHING;
    BEGIN
        FOR name IN SELECT role_name FROM dq.roles WHERE to_regrole(role_name) IS NULL LOOP
            EXECUTE format('CREATE ROLE %I', name);
        END LOOP;
    EXCEPTION WHEN insufficient_privilege THEN
        -- sluice init names the roles that an administrator must create.
        NULL;
    END;
END $$;

-- The trigger's arguments remember who has been granted the table, so that a DBA's later REVOKE stands.
CREATE OR REPLACE FUNCTION dq.protect_rejects(reject_table regclass) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    readers text[] := dq.role_names('steward', 'auditor');
    granted text[] := (SELECT array_remove(string_to_array(encode(tgargs, 'escape'), '\000'), '') FROM pg_trigger
                       WHERE tgrelid = reject_table AND tgname = 'sluice_append_only' AND tgenabled <> 'D');
    keeper text;
    home regnamespace;
    name text;
BEGIN
    IF granted = readers THEN
        RETURN;
    END IF;
    SELECT relnamespace INTO home FROM pg_class
    WHERE oid = reject_table AND pg_has_role(relowner, 'USAGE') AND has_schema_privilege(relnamespace, 'USAGE');
    IF NOT FOUND THEN
        RETURN;
    END IF;
    EXECUTE format('CREATE OR REPLACE TRIGGER sluice_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON %s
                    EXECUTE FUNCTION dq.refuse_unless_owner(%s)', reject_table, array_to_string(readers, ', '));
    EXECUTE format($sql$
        CREATE OR REPLACE TRIGGER sluice_only_dismiss AFTER UPDATE ON %s FOR EACH ROW
        WHEN (NOT has_table_privilege(NEW.tableoid, 'UPDATE')
              AND (OLD.dq_status IN ('open', 'held') AND NEW.dq_status = 'dismissed') IS NOT TRUE)
        EXECUTE FUNCTION dq.refuse_unless_owner()$sql$, reject_table);
    FOR name IN SELECT rolname FROM pg_roles WHERE rolname = ANY (granted) AND rolname <> ALL (readers) LOOP
        EXECUTE format('REVOKE ALL ON %s FROM %I', reject_table, name);
    END LOOP;
    FOR name IN SELECT unnest(readers) EXCEPT SELECT unnest(granted) LOOP
        EXECUTE format('GRANT SELECT%s ON %s TO %I',
                       CASE WHEN name = ANY (dq.role_names('steward')) THEN ', UPDATE (dq_status)' END, reject_table, name);
    END LOOP;
    keeper := (SELECT pg_get_userbyid(relowner) FROM pg_class WHERE oid = 'dq.run_log'::regclass);
    IF NOT dq.acts_as_owner() THEN
        -- The owner erases and purges across jobs.
        EXECUTE format('GRANT SELECT, UPDATE, DELETE ON %s TO %I', reject_table, keeper);
    END IF;
    FOREACH name IN ARRAY readers || keeper LOOP
        -- Two first runs that both changed the schema's rights would collide.
        IF NOT has_schema_privilege(name, home, 'USAGE') AND has_schema_privilege(home, 'USAGE WITH GRANT OPTION')
           AND pg_try_advisory_xact_lock(hashtextextended('sluice usage ' || home, 0)) THEN
            EXECUTE format('GRANT USAGE ON SCHEMA %s TO %I', home, name);
        END IF;
    END LOOP;
END $$;
COMMENT ON FUNCTION dq.protect_rejects IS 'For Sluice''s own use: makes a reject table append-only, and grants it to stewards and auditors.';

SELECT dq.protect_rejects(output_table) FROM dq.output_tables WHERE purpose = 'reject';

-- Corrections hold values. A replay must read those of its own job, and no operator should read another's.
DO $$
BEGIN
    IF NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = 'dq.corrections'::regclass AND polname = 'follows_reject_table') THEN
        ALTER TABLE dq.corrections ENABLE ROW LEVEL SECURITY;
        CREATE POLICY follows_reject_table ON dq.corrections USING (
            (SELECT status = 'running' OR has_table_privilege(dq.reject_table_of(run), 'SELECT')
             FROM dq.run_log run WHERE run.run_id = corrections.run_id));
    END IF;
END $$;
