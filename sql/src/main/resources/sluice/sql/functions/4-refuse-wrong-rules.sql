-- Refuses what can be seen to be wrong without the stage, which may not exist yet. sluice check finds the rest.
CREATE OR REPLACE FUNCTION dq.refuse_wrong_rule() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    type dq.etl_dq_rule_type;
    given jsonb := jsonb_strip_nulls(coalesce(NEW.rule_params, '{}'));
    has_sql boolean := coalesce(NEW.dq_rule ~ '\S', false);
    needed text;
BEGIN
    SELECT * INTO type FROM dq.etl_dq_rule_type WHERE lower(dq_rule_type) = lower(NEW.dq_rule_type);
    IF NOT FOUND THEN
        RAISE check_violation USING
            MESSAGE = format('rule %s: there is no rule type %s', NEW.dq_rule_id, NEW.dq_rule_type),
            HINT = coalesce(
                (SELECT format('Did you mean %s?', dq_rule_type) FROM dq.etl_dq_rule_type
                 WHERE dq.fuzzy_match(dq_rule_type, NEW.dq_rule_type, 0.6)
                 ORDER BY dq.similarity(dq_rule_type, NEW.dq_rule_type) DESC LIMIT 1),
                'The types are in dq.etl_dq_rule_type.');
    END IF;

    SELECT string_agg(names, ', and ' ORDER BY names) INTO needed
    FROM (SELECT string_agg(name, ' or ' ORDER BY name) AS names
          FROM jsonb_each(type.parameters) AS parameter (name, declared)
          WHERE jsonb_typeof(declared) = 'string' OR NOT (declared ? 'default' OR declared @> '{"optional": true}')
          GROUP BY coalesce(declared ->> 'any_of', declared ->> 'one_of', ' ' || name)
          HAVING NOT bool_or(given ? name)) missing;
    needed := coalesce(needed || ' in rule_params', CASE
        WHEN type.template IS NOT NULL OR has_sql OR (type.kind IN ('fit', 'match', 'shape') AND type.dq_rule_type <> 'Derived_Column') THEN NULL
        WHEN type.kind <> 'de_dupe' THEN 'its SQL in dq_rule'
        WHEN NOT given ? 'keys' THEN 'keys in rule_params, or an UPDATE in dq_rule' END);
    IF needed IS NOT NULL THEN
        RAISE check_violation USING
            MESSAGE = format('rule %s: a %s rule needs %s', NEW.dq_rule_id, type.dq_rule_type, needed),
            HINT = format('Its parameters are: %s.', coalesce(
                (SELECT string_agg(name, ', ' ORDER BY name) FROM jsonb_object_keys(type.parameters) name), 'none'));
    END IF;
    RETURN NEW;
END
$$;
REVOKE ALL ON FUNCTION dq.refuse_wrong_rule FROM PUBLIC;

CREATE OR REPLACE TRIGGER refuse_wrong_insert BEFORE INSERT ON dq.etl_dq_master
    FOR EACH ROW EXECUTE FUNCTION dq.refuse_wrong_rule();
-- A rule whose type has gone can still be switched off.
CREATE OR REPLACE TRIGGER refuse_wrong_update BEFORE UPDATE ON dq.etl_dq_master
    FOR EACH ROW WHEN (NEW.is_active) EXECUTE FUNCTION dq.refuse_wrong_rule();
