-- Split at ASCII marks by name, since [:alnum:] knows no other letters under the C locale.
CREATE OR REPLACE FUNCTION dq.words(value text) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN array_remove(regexp_split_to_array(value, '[''.-]*(?:^|$|[][:space:]!"#$%&()*+,/:;<=>?@[\\^_`{|}~])[''.-]*'), '');
COMMENT ON FUNCTION dq.words IS 'The words of a text. An apostrophe, hyphen or full stop inside a word is part of it.';

CREATE OR REPLACE FUNCTION dq.phrases(value text, longest integer) RETURNS SETOF text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE ROWS 30 AS $$
    SELECT words[first:last]
    FROM (SELECT dq.words(regexp_split_to_table(value, '[,;:!?()\n]|\.(?:\s|$)')) OFFSET 0) AS clauses (words),
         LATERAL (SELECT generate_subscripts(words, 1)) AS starts (first),
         LATERAL (SELECT generate_series(first, least(first + longest - 1, cardinality(words)))) AS ends (last)
$$;
COMMENT ON FUNCTION dq.phrases IS 'Each run of up to so many words that no punctuation breaks, as an array.';

CREATE OR REPLACE FUNCTION dq.to_local_timestamp(value text, format text) RETURNS timestamp
LANGUAGE sql STABLE STRICT PARALLEL SAFE SET timezone = 'UTC'
RETURN to_timestamp(value, format)::timestamp;
COMMENT ON FUNCTION dq.to_local_timestamp IS 'As to_timestamp, but a time that the session''s zone skips in spring stays as written.';
