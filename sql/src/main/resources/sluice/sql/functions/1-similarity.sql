-- Both extensions are trusted, so no superuser is needed. They are used wherever they already are.
CREATE EXTENSION IF NOT EXISTS fuzzystrmatch SCHEMA dq;
CREATE EXTENSION IF NOT EXISTS unaccent SCHEMA dq;

DO $install$
DECLARE
    unaccent_schema regnamespace := (SELECT extnamespace FROM pg_extension WHERE extname = 'unaccent');
    levenshtein_schema regnamespace := (SELECT extnamespace FROM pg_extension WHERE extname = 'fuzzystrmatch');
    -- Under the C locale, lower() folds only ASCII.
    unicode text := coalesce((
        SELECT collname FROM pg_collation
        WHERE collname IN ('pg_c_utf8', 'und-x-icu') AND getdatabaseencoding() = 'UTF8'
        ORDER BY collname LIMIT 1), 'default');
BEGIN
    EXECUTE format($sql$
        CREATE OR REPLACE FUNCTION dq.fold(value text) RETURNS text LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
        RETURN array_to_string(array_remove(string_to_array(translate(
            lower(%s.unaccent(%L::regdictionary, value) COLLATE %I), E'\t\r\n', '   '), ' '), ''), ' ')
        $sql$, unaccent_schema, unaccent_schema || '.unaccent', unicode);
    EXECUTE format($sql$
        CREATE OR REPLACE FUNCTION dq.edit_similarity(a text, b text) RETURNS double precision
        LANGUAGE sql IMMUTABLE PARALLEL SAFE
        RETURN 1 - %s.levenshtein(a, b)::double precision / greatest(length(a), length(b), 1)
        $sql$, levenshtein_schema);
END
$install$;
COMMENT ON FUNCTION dq.fold IS 'Text in lower case, without accents, and with single spaces.';
COMMENT ON FUNCTION dq.edit_similarity IS 'One less the edits per character. Up to 255 characters; see dq.similarity.';

CREATE OR REPLACE FUNCTION dq.trigram_similarity(a text, b text) RETURNS double precision
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN (
    SELECT 2 * sum(least(in_a, in_b))::double precision / sum(in_a + in_b)
    FROM (SELECT count(*) FILTER (WHERE side = 1) AS in_a, count(*) FILTER (WHERE side = 2) AS in_b
          FROM (VALUES (1, a), (2, b)) texts (side, value),
               unnest(string_to_array(value || '  ', NULL), string_to_array(' ' || value || ' ', NULL),
                      string_to_array('  ' || value, NULL)) trigram (third, second, first)
          GROUP BY first, second, third) counts);
COMMENT ON FUNCTION dq.trigram_similarity IS 'The share of three-character sequences that two texts have in common.';

CREATE OR REPLACE FUNCTION dq.similarity(a text, b text) RETURNS double precision
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    x text COLLATE "C" := dq.fold(a COLLATE "C");
    y text COLLATE "C" := dq.fold(b COLLATE "C");
    score double precision;
BEGIN
    IF x = y THEN
        RETURN 1;
    ELSIF greatest(length(x), length(y)) > 255 THEN
        -- Edit distance takes quadratic time. Only equal texts score 1.
        RETURN least(dq.trigram_similarity(x, y), 0.999999);
    END IF;
    score := dq.edit_similarity(x, y);
    IF score < 0.95 AND strpos(x, ' ') > 0 AND strpos(y, ' ') > 0 THEN
        -- "Smith, John" is nearly "John Smith".
        score := greatest(score, 0.95 * dq.edit_similarity(
            (SELECT string_agg(word, ' ' ORDER BY word) FROM string_to_table(replace(x, ',', ''), ' ') word),
            (SELECT string_agg(word, ' ' ORDER BY word) FROM string_to_table(replace(y, ',', ''), ' ') word)));
    END IF;
    -- Rounded, so that one edit in ten is exactly 0.9 and meets a threshold of 0.9.
    RETURN round(score * 1e9) / 1e9;
END
$$;
COMMENT ON FUNCTION dq.similarity IS 'How alike two texts are, from 0 to 1, ignoring case, accents and spacing. NULL if either is.';

CREATE OR REPLACE FUNCTION dq.fuzzy_match(a text, b text, threshold double precision DEFAULT 0.8) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN dq.similarity(a, b) >= threshold;
COMMENT ON FUNCTION dq.fuzzy_match IS 'Whether dq.similarity reaches the threshold.';
