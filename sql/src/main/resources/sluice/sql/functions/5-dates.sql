-- The planner turns these lists into hash tables, and two lookups cost a fraction of the pattern for every real date.
CREATE OR REPLACE FUNCTION dq.usual_years() RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT number::text || '-' FROM generate_series(1900, 2099) number);
COMMENT ON FUNCTION dq.usual_years IS 'For dq.is_usual_date.';

CREATE OR REPLACE FUNCTION dq.usual_days() RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT to_char(moment, 'MM-DD') FROM generate_series(timestamp '2001-01-01', '2001-12-31', '1 day') moment);
COMMENT ON FUNCTION dq.usual_days IS 'For dq.is_usual_date.';

CREATE OR REPLACE FUNCTION dq.is_usual_date(value text) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN octet_length(value) = 10 AND left(value, 5) = ANY (dq.usual_years()) AND substr(value, 6) = ANY (dq.usual_days());
COMMENT ON FUNCTION dq.is_usual_date IS 'Whether text is an ISO date from 1900 to 2099 other than 29 February.';
