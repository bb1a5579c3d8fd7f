-- Declared immutable so that the planner calls it once and hashes the array for = ANY. Parallel workers, which cannot
-- read a temporary table, then get the array with the plan, and no row value appears in a statement or a server log.
CREATE OR REPLACE FUNCTION dq.remembered(list integer, element anyelement) RETURNS anyarray
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    result ALIAS FOR $0;
BEGIN
    SELECT items INTO result FROM pg_temp.sluice_lists WHERE id = list;
    RETURN result;
END
$$;
COMMENT ON FUNCTION dq.remembered IS 'For Sluice''s own use during a run.';
