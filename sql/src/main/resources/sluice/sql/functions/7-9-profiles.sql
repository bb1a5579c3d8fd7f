CREATE OR REPLACE FUNCTION dq.prune_profiles() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    DELETE FROM dq.profiles WHERE profile_id IN (
        SELECT profile_id FROM dq.profiles old_profile
        WHERE profiled_at < now() - interval '400 days'
           OR (schema_name = NEW.schema_name AND table_name = NEW.table_name
               AND (EXISTS (SELECT unnest(NEW.masked_columns) INTERSECT SELECT unnest(column_names) EXCEPT SELECT unnest(masked_columns))
                    OR profile_id <= (SELECT profile_id FROM dq.profiles WHERE schema_name = NEW.schema_name AND table_name = NEW.table_name
                                      ORDER BY profile_id DESC OFFSET 30 LIMIT 1)))
        FOR UPDATE SKIP LOCKED);
    RETURN NULL;
END $$;
COMMENT ON FUNCTION dq.prune_profiles IS 'For Sluice''s own use: drops old profiles, and those that show a column that is now sensitive.';
CREATE OR REPLACE TRIGGER prune AFTER INSERT ON dq.profiles FOR EACH ROW EXECUTE FUNCTION dq.prune_profiles();
