DO $install$
BEGIN
    IF current_setting('server_version_num')::integer >= 160000 THEN
        CREATE OR REPLACE FUNCTION dq.can_cast(value text, type text) RETURNS boolean LANGUAGE sql STABLE PARALLEL SAFE
        RETURN pg_input_is_valid(value, type);
    ELSE
        CREATE OR REPLACE FUNCTION dq.can_cast(value text, type text) RETURNS boolean
        LANGUAGE plpgsql STABLE STRICT PARALLEL UNSAFE AS $$
        DECLARE
            converted text;
        BEGIN
            -- The common types are spelt out because EXECUTE plans afresh for every row.
            CASE lower(type)
                WHEN 'int', 'integer', 'int4' THEN RETURN value::integer IS NOT NULL;
                WHEN 'bigint', 'int8' THEN RETURN value::bigint IS NOT NULL;
                WHEN 'numeric', 'decimal' THEN RETURN value::numeric IS NOT NULL;
                WHEN 'date' THEN RETURN value::date IS NOT NULL;
                WHEN 'timestamp' THEN RETURN value::timestamp IS NOT NULL;
                WHEN 'timestamptz' THEN RETURN value::timestamptz IS NOT NULL;
                WHEN 'json' THEN RETURN value::json IS NOT NULL;
                WHEN 'jsonb' THEN RETURN value::jsonb IS NOT NULL;
                ELSE NULL;
            END CASE;
            -- The cast to regtype refuses anything but a type's name, so the name is safe to put in a statement.
            PERFORM type::regtype;
            EXECUTE format(E'SELECT $1::%s\n::text', type) INTO converted USING value;
            -- A cast cuts text to fit, where a load would refuse it.
            RETURN type::regtype NOT IN ('varchar'::regtype, 'bpchar'::regtype) OR rtrim(converted) = rtrim(value);
        EXCEPTION WHEN data_exception OR integrity_constraint_violation THEN
            RETURN false;
        END
        $$;
    END IF;
END
$install$;
COMMENT ON FUNCTION dq.can_cast IS 'Whether text is valid input for a type, such as dq.can_cast(price, ''numeric(8,2)'').';
