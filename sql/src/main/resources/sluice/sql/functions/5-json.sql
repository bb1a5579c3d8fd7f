CREATE OR REPLACE FUNCTION dq.json_depth(value text) RETURNS bigint LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN (
    SELECT coalesce(max(depth), 0)
    FROM (SELECT sum(CASE WHEN bracket IN ('[', '{') THEN 1 ELSE -1 END) OVER (ORDER BY place) AS depth
          FROM string_to_table(regexp_replace(value COLLATE "C", '"(?:[^"\\]|\\.)*"|[^][{}"]+', '', 'g'), NULL)
               WITH ORDINALITY brackets (bracket, place)) depths);
COMMENT ON FUNCTION dq.json_depth IS 'How deeply the brackets outside strings are nested.';

-- The JSON parser runs out of stack on such text, and that error would end the run rather than fail the row.
CREATE OR REPLACE FUNCTION dq.nests_too_deeply(value text) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN octet_length(value) > 1000
   AND octet_length(value) - octet_length(replace(replace(value COLLATE "C", '[', ''), '{', '')) > 1000
   AND dq.json_depth(value) > 1000;
COMMENT ON FUNCTION dq.nests_too_deeply IS 'Whether JSON text is nested more than 1,000 deep.';
