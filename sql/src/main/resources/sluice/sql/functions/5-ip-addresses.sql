CREATE OR REPLACE FUNCTION dq.octets() RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT generate_series(0, 255)::text);
COMMENT ON FUNCTION dq.octets IS 'For dq.is_ipv4, where four lookups are faster than one pattern.';

-- A cast to inet cannot be the judge: it accepts 10/8 and 010.0.0.1, and on PostgreSQL 15 trying one needs an EXCEPTION
-- block, which keeps a scan on one core.
CREATE OR REPLACE FUNCTION dq.is_ipv4(value text) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN split_part(value, '.', 1) = ANY (dq.octets())
   AND split_part(value, '.', 2) = ANY (dq.octets())
   AND split_part(value, '.', 3) = ANY (dq.octets())
   AND value NOT LIKE '%.%.%.%.%'
   AND (split_part(value, '.', 4) = ANY (dq.octets())
     OR split_part(value, '.', 4) ~ '^(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])/(?:3[0-2]|[12]?[0-9])$');
COMMENT ON FUNCTION dq.is_ipv4 IS 'Whether text is an IPv4 address, with or without a prefix length.';

CREATE OR REPLACE FUNCTION dq.is_ipv6(value text) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    address text COLLATE "C" := split_part(value COLLATE "C", '/', 1);
    ending text COLLATE "C" := split_part(address, ':', -1);
BEGIN
    IF strpos(ending, '.') > 0 AND dq.is_ipv4(ending) THEN
        -- An IPv4 address may stand for the last two groups.
        address := left(address, -length(ending)) || '0:0';
    END IF;
    RETURN CASE WHEN strpos(address, '::') = 0 THEN address ~ '^[0-9A-Fa-f]{1,4}(?::[0-9A-Fa-f]{1,4}){7}$'
                ELSE address ~ '^(?:(?:[0-9A-Fa-f]{1,4}:)+|:)(?:(?::[0-9A-Fa-f]{1,4})+|:)$'
                     AND cardinality(array_remove(string_to_array(address, ':'), '')) < 8 END
       AND (strpos(value COLLATE "C", '/') = 0 OR value COLLATE "C" ~ '^[^/]+/(?:12[0-8]|1[01][0-9]|[1-9]?[0-9])$');
END
$$;
COMMENT ON FUNCTION dq.is_ipv6 IS 'Whether text is an IPv6 address, with or without a prefix length.';
