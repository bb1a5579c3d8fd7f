DO $install$
DECLARE
    -- Under the C locale, lower() and upper() change only ASCII.
    unicode text := coalesce((
        SELECT collname FROM pg_collation
        WHERE collname IN ('pg_c_utf8', 'und-x-icu') AND getdatabaseencoding() = 'UTF8'
        ORDER BY collname LIMIT 1), 'default');
    direction text;
BEGIN
    FOREACH direction IN ARRAY '{lower,upper}'::text[] LOOP
        -- ICU takes several times as long as C, so it is kept for the text that needs it.
        EXECUTE format($sql$
            CREATE OR REPLACE FUNCTION dq.%1$s_case(value text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
            RETURN CASE WHEN %3$L AND octet_length(value) = length(value) THEN %1$s(value COLLATE "C")
                        ELSE %1$s(value COLLATE %2$I) COLLATE "C" END
            $sql$, direction, unicode, unicode = 'und-x-icu');
    END LOOP;
END
$install$;
COMMENT ON FUNCTION dq.lower_case IS 'Text in lower case, whatever the database''s locale.';
COMMENT ON FUNCTION dq.upper_case IS 'Text in upper case, whatever the database''s locale.';
