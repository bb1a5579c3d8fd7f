-- Inlined, so pass it a column and not a costly expression.
CREATE OR REPLACE FUNCTION dq.as_float(value numeric) RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN abs(value) BETWEEN 1e-150 AND 1e150 THEN value WHEN abs(value) < 1 THEN 0 ELSE sign(value) * 1e150 END;
-- Integers of every width resolve to this one, which spares them the detour through numeric.
CREATE OR REPLACE FUNCTION dq.as_float(value double precision) RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN value;
COMMENT ON FUNCTION dq.as_float(numeric) IS 'A number, brought within the range in which floating-point arithmetic cannot raise.';

CREATE OR REPLACE FUNCTION dq.median_and_spread(sample double precision[])
RETURNS TABLE (median double precision, spread double precision) LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT middle,
           1.4826 * (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY abs(value - middle))
                     FROM (SELECT unnest(sample)) AS sampled (value))
    FROM (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY value)
          FROM (SELECT unnest(sample)) AS sampled (value)) AS found (middle)
$$;
COMMENT ON FUNCTION dq.median_and_spread IS 'The median, and the median absolute deviation scaled to estimate a standard deviation.';

CREATE OR REPLACE FUNCTION dq.measured_history(job text, before_run bigint, before_date date, measure text)
RETURNS TABLE (run_id bigint, run_date date, value double precision) LANGUAGE sql STABLE PARALLEL RESTRICTED AS $$
    -- A repeated batch belongs to the day it first came, and has the value that the latest rules gave it.
    SELECT max(run.run_id), min(run.run_date), (array_agg(measured.value ORDER BY run.run_id DESC))[1]
    FROM dq.run_log AS run,
         LATERAL (SELECT CASE measure
             -- Every run records these, so a new rule can use the runs from before it was written.
             WHEN 'rows' THEN run.rows_read
             WHEN 'rejected' THEN 100.0 * run.rows_rejected / nullif(run.rows_read, 0)
             ELSE (SELECT min((result.observed ->> 'value')::double precision) FROM dq.rule_results AS result
                   WHERE result.run_id = run.run_id AND result.observed ->> 'measure' = measure)
             END OFFSET 0) AS measured (value)
    WHERE run.etl_job_name = job AND run.status = 'published' AND run.kind = 'run'
      AND run.run_id < before_run AND run.run_date < before_date AND measured.value IS NOT NULL
    -- All empty batches have the same content, yet each empty Sunday is a delivery of its own.
    GROUP BY run.batch_digest, run.batch_id, CASE WHEN run.rows_read = 0 THEN run.run_date END
$$;
COMMENT ON FUNCTION dq.measured_history IS 'What a measure came to in each batch that a job published for an earlier date.';

CREATE OR REPLACE FUNCTION dq.judge_by_history(
    job text, this_run bigint, this_date date, measure text, counted bigint, out_of bigint,
    direction text, threshold numeric, min_change numeric, by_weekday boolean, min_history integer, max_history integer)
RETURNS TABLE (failed boolean, observed jsonb, detail text, enough_history boolean)
LANGUAGE plpgsql STABLE PARALLEL RESTRICTED AS $$
DECLARE
    is_rate boolean := out_of IS NOT NULL;
    unit text := CASE WHEN is_rate THEN '%' ELSE ' rows' END;
    actual numeric := CASE WHEN is_rate THEN 100.0 * counted / nullif(out_of, 0) ELSE counted END;
    needed integer := greatest(min_history, 1);
    kind text := CASE WHEN by_weekday THEN to_char(this_date, 'FMDay "batches"') ELSE 'batches' END;
    sample double precision[] := ARRAY(
        SELECT earlier.value FROM dq.measured_history(job, this_run, this_date, measure) AS earlier
        WHERE NOT by_weekday OR (this_date - earlier.run_date) % 7 = 0
        ORDER BY earlier.run_date DESC, earlier.run_id DESC LIMIT greatest(max_history, needed));
    usual numeric;
    deviation numeric;
    chance numeric;
    allowed numeric;
BEGIN
    failed := false;
    observed := jsonb_build_object('measure', measure, 'value', trim_scale(round(actual, 9)), 'history', cardinality(sample));
    enough_history := cardinality(sample) >= needed;
    IF NOT enough_history THEN
        detail := format('has %s of the %s earlier %s it needs', cardinality(sample), needed, kind);
    ELSIF actual IS NULL THEN
        detail := 'no rows';
    ELSE
        SELECT median, spread INTO usual, deviation FROM dq.median_and_spread(sample);
        -- However flat the history, a count varies by about its square root, and by one row at least.
        chance := CASE WHEN is_rate THEN 100 * sqrt(greatest(out_of * usual * (100 - usual) / 10000, 1)) / out_of
                       ELSE sqrt(greatest(usual, 1)) END;
        allowed := greatest(threshold * greatest(deviation, chance),
                            CASE WHEN is_rate THEN min_change ELSE usual * min_change / 100 END);
        failed := (direction <> 'down' AND actual > usual + allowed) OR (direction <> 'up' AND actual < usual - allowed);
        usual := trim_scale(round(usual, 3));
        allowed := trim_scale(round(allowed, CASE WHEN is_rate THEN 3 ELSE 0 END));
        observed := observed || jsonb_build_object('usual', usual, 'allowed_change', allowed);
        detail := format('%s%s, against %s%s give or take %s in %s earlier %s',
                         trim_scale(round(actual, 3)), unit, usual, unit, allowed, cardinality(sample), kind);
    END IF;
    RETURN NEXT;
END
$$;
COMMENT ON FUNCTION dq.judge_by_history IS 'A batch rule''s verdict on a count, or on a rate if out_of is given, against the same measure in the job''s earlier batches.';

-- A type's modifier, such as (8,2), in one spelling. to_regtype drops it, and to_regtypemod needs PostgreSQL 17.
CREATE OR REPLACE FUNCTION dq.type_modifier(type text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN replace(substring(replace(type, ' ', '') FROM '\(.*\)'), ',0)', ')');

CREATE OR REPLACE FUNCTION dq.schema_changes(stage regclass, expected jsonb, is_stated boolean)
RETURNS TABLE (change text, column_name text, description text) LANGUAGE sql STABLE STRICT PARALLEL RESTRICTED AS $$
    WITH actual AS (
        SELECT attname::text COLLATE "default" AS name, atttypid, format_type(atttypid, atttypmod) AS type
        FROM pg_attribute WHERE attrelid = stage AND attnum > 0 AND NOT attisdropped
    ), written (name, type) AS (
        SELECT * FROM jsonb_each_text(CASE WHEN jsonb_typeof(expected) = 'object' THEN expected END)
        UNION ALL
        SELECT *, NULL FROM jsonb_array_elements_text(CASE WHEN jsonb_typeof(expected) <> 'object' THEN expected END)
    ), wanted AS (
        -- As in any parameter, a stated name may have another letter case when only one column fits.
        SELECT coalesce((SELECT min(actual.name) FROM actual WHERE is_stated AND lower(actual.name) = lower(written.name)
                         HAVING count(*) = 1), name) AS name, type
        FROM written
    )
    SELECT CASE WHEN wanted.name IS NULL THEN 'added' WHEN actual.name IS NULL THEN 'removed' ELSE 'retyped' END,
           name,
           name || CASE WHEN wanted.name IS NULL THEN ' is new' WHEN actual.name IS NULL THEN ' is missing'
                        ELSE format(' is %s, not %s', actual.type, wanted.type) END
    FROM actual FULL JOIN wanted USING (name)
    WHERE name NOT IN ('dq_rule_id', 'dq_warning_id', 'is_duplicate')
      AND CASE WHEN actual.name IS NULL OR wanted.name IS NULL THEN true
               WHEN is_stated AND wanted.type IS NOT NULL THEN
                   to_regtype(wanted.type) IS DISTINCT FROM atttypid
                   OR dq.type_modifier(wanted.type) <> coalesce(dq.type_modifier(actual.type), '')
               ELSE actual.type <> wanted.type END
$$;
COMMENT ON FUNCTION dq.schema_changes IS 'How a table''s source columns differ from a list of names, or an object of names and types.';
