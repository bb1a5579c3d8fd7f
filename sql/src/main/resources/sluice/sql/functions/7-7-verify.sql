-- These functions are STABLE, so each call sees one snapshot, in which rows and their seals have committed together.

CREATE OR REPLACE FUNCTION dq.chain_problems() RETURNS TABLE (place text, run_id bigint, item text, problem text)
LANGUAGE sql STABLE AS $$
    SELECT 'dq.seal_chain', (seal).run_id, 'link ' || link, problem
    FROM (SELECT link, seal, hash, lag(link, 1, 0::bigint) OVER links AS link_before, lag(hash, 1, ''::bytea) OVER links AS hash_before
          FROM dq.seal_chain LEFT JOIN dq.seals seal USING (seal_id) WINDOW links AS (ORDER BY link)) chain,
         LATERAL (SELECT CASE WHEN link <> link_before + 1 THEN 'follows a missing link'
                              WHEN (seal).seal_id IS NULL THEN 'has lost its seal'
                              WHEN hash <> sha256(hash_before || dq.seal_digest(seal)) THEN 'does not match its seal' END AS problem OFFSET 0) checked
    WHERE problem IS NOT NULL
    UNION ALL
    SELECT 'dq.seals', run_id, 'seal_id ' || seal_id, 'is not in the chain' FROM dq.seals seal
    WHERE NOT EXISTS (SELECT FROM dq.seal_chain WHERE seal_id = seal.seal_id)
    UNION ALL
    SELECT 'dq.seal_head', NULL, '', 'is not the end of the chain'
    WHERE NOT EXISTS (SELECT FROM dq.seal_head JOIN dq.seal_chain USING (link, hash) WHERE link = (SELECT max(link) FROM dq.seal_chain))
$$;

-- A run that is gone from the log is still known to its seal.
CREATE OR REPLACE FUNCTION dq.runs_to_verify(job text, run bigint) RETURNS SETOF bigint LANGUAGE sql STABLE AS $$
    SELECT run_id FROM (SELECT run_id, etl_job_name FROM dq.run_log UNION ALL SELECT run_id, etl_job_name FROM dq.seals) runs
    WHERE run_id IS NOT NULL AND (job IS NULL OR etl_job_name = job) AND (run IS NULL OR run_id = run) GROUP BY run_id
$$;

-- Runs as the schema's owner, so that verifying needs no right to read corrections. It gives only IDs.
CREATE OR REPLACE FUNCTION dq.record_problems(job text, run bigint) RETURNS TABLE (place text, run_id bigint, item text, problem text)
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
DECLARE
    runs bigint[] := ARRAY(SELECT dq.runs_to_verify(job, run));
    unsealed int8multirange := dq.before_sealing('run');
    sealed record;
BEGIN
    RETURN QUERY
    SELECT 'dq.run_log', log.run_id, '', 'has no seal' FROM dq.run_log log
    WHERE log.run_id IN (SELECT unnest(runs)) AND status IN ('published', 'held') AND NOT unsealed @> log.run_id
      AND NOT EXISTS (SELECT FROM dq.seals seal WHERE seal.run_id = log.run_id AND subject = 'run' AND NOT blanked)
    UNION ALL
    SELECT 'dq.' || tables.key, seal.run_id, differences.*
    FROM (SELECT seal.run_id, details -> 'records' AS was, dq.run_records(seal.run_id, etl_job_name, details) AS now
          FROM dq.seals seal WHERE seal.run_id IN (SELECT unnest(runs)) AND subject = 'run' AND NOT blanked OFFSET 0) seal,
         jsonb_each(nullif(was, now)) tables,
         LATERAL (SELECT key, CASE WHEN found.value IS NULL THEN 'is missing' WHEN kept.value IS NULL THEN 'was added' ELSE 'was changed' END
                  FROM jsonb_each(tables.value) kept FULL JOIN jsonb_each(now -> tables.key) found USING (key)
                  WHERE kept.value IS DISTINCT FROM found.value) differences;
    FOR sealed IN
        SELECT * FROM (VALUES ('reject_changes', 'change_id'), ('corrections', 'correction_id'), ('run_approvals', 'run_id')) tables (name, key)
    LOOP
        RETURN QUERY EXECUTE format($sql$
            SELECT 'dq.%1$s', run, '%2$s ' || id, problem
            FROM (SELECT run_id FROM dq.%1$s UNION SELECT run_id FROM dq.seals WHERE subject = '%1$s') sealed (run)
            JOIN unnest($1) wanted (run) USING (run),
                 LATERAL (
                    SELECT id, CASE WHEN content IS NULL THEN 'is missing'
                                    WHEN digest IS NULL THEN CASE WHEN NOT $2 @> id THEN 'was added' END
                                    WHEN digest <> dq.row_digest((content - later_columns)::text)
                                         OR (blanked AND content -> 'new_values' IS DISTINCT FROM '{}') THEN 'was changed' END AS problem
                    FROM dq.sealed_rows(run, '%1$s')
                    FULL JOIN (SELECT %2$s AS id, to_jsonb(stored) AS content FROM dq.%1$s stored WHERE run_id = run) found USING (id)
                    OFFSET 0) checked
            WHERE problem IS NOT NULL$sql$, sealed.name, sealed.key)
        USING runs, dq.before_sealing(sealed.name);
    END LOOP;
END $$;
REVOKE ALL ON FUNCTION dq.record_problems FROM PUBLIC;

-- What the functions below need to know of a reject table. Source columns with a default may be filled in any row.
CREATE OR REPLACE FUNCTION dq.reject_table_facts(rejects regclass, OUT runs int8multirange, OUT inherited int8multirange,
                                                 OUT source_columns text[], OUT plain_columns text[])
LANGUAGE sql STABLE AS $$
    WITH log AS (SELECT run_id, source_columns FROM dq.run_log log WHERE kind = 'run' AND dq.reject_table_of(log) = rejects),
    source AS (
        SELECT attname::text, atthasdef FROM pg_attribute WHERE attrelid = rejects AND attgenerated = ''
        AND attname IN (SELECT jsonb_object_keys(source_columns) FROM (SELECT DISTINCT source_columns FROM log) layouts))
    SELECT (SELECT coalesce(range_agg(int8range(run_id, run_id + 1)), '{}') FROM log),
           (SELECT coalesce(range_agg(ids), '{}') FROM log JOIN dq.seals USING (run_id), unnest((details ->> 'inherited')::int8multirange) ids),
           ARRAY(SELECT attname FROM source), ARRAY(SELECT attname FROM source WHERE NOT atthasdef)
$$;

-- A run's rejects that are not as they were sealed. A run without a seal has none.
CREATE OR REPLACE FUNCTION dq.reject_problems(rejects regclass, run bigint, inherited int8multirange, plain_columns text[])
RETURNS TABLE (id bigint, problem text) LANGUAGE plpgsql STABLE AS $$
DECLARE
    columns jsonb := (SELECT details -> 'columns' FROM dq.seals WHERE run_id = run AND subject = 'run' AND NOT blanked);
    sealed text[] := ARRAY(SELECT jsonb_array_elements_text(columns));
    lost text := (SELECT min(name) FROM unnest(sealed || '{dq_status}') name WHERE name <> ALL (dq.columns_of(rejects)));
    all_null text := 'coalesce(%s NULL) IS NULL';
    filled text := 'CASE WHEN num_nonnulls(reject.%I) = 1 THEN 1 END,';
BEGIN
    IF columns IS NULL THEN
        RETURN;
    END IF;
    RETURN QUERY EXECUTE format($sql$
        SELECT * FROM (
            SELECT id, CASE
                WHEN found.digest IS NULL THEN CASE WHEN NOT $2 @> id THEN 'is missing' END
                WHEN sealed.digest IS NULL THEN CASE WHEN $3 @> id IS NOT TRUE THEN 'was added' END
                WHEN $2 @> id THEN 'was put back after its purge'
                WHEN count(*) OVER (PARTITION BY id) > 1 THEN 'is there more than once'
                WHEN $9 IS NOT NULL THEN 'has lost column ' || $9
                WHEN found.digest <> sealed.digest OR NOT later_are_null OR blanked <> ($4 @> id) OR (blanked AND NOT blank) THEN 'was changed'
                WHEN status IS DISTINCT FROM CASE WHEN $5 @> id THEN 'superseded' WHEN $6 @> id THEN 'released' WHEN $7 @> id THEN 'dismissed' ELSE $8 END
                THEN 'has a dq_status that dq.reject_changes does not account for' END AS problem
            FROM dq.sealed_rows($1, 'run') sealed
            FULL JOIN (SELECT dq_reject_id::bigint AS id, %s FROM %s reject WHERE dq_run_id = $1) found (id, digest, status, later_are_null, blank) USING (id)
        ) checked WHERE problem IS NOT NULL$sql$,
        CASE WHEN lost IS NOT NULL THEN $sql$''::bytea, '', true, true$sql$ ELSE concat_ws(', ',
            dq.reject_digest_sql(columns), 'dq_status::text',
            (SELECT format(all_null, string_agg(format(filled, name), ' ')) FROM unnest(plain_columns) name WHERE name <> ALL (sealed)),
            (SELECT format(all_null, string_agg(format(filled, name), ' ')) FROM unnest(plain_columns || '{dq_error}') name)) END,
        rejects)
    USING run, dq.changed_rejects(run, 'purged'), inherited, dq.changed_rejects(run, 'erased'), dq.changed_rejects(run, 'superseded'),
          dq.changed_rejects(run, 'released'), dq.changed_rejects(run, 'dismissed'),
          (SELECT replace(status, 'published', 'open') FROM dq.run_log WHERE run_id = run), lost;
END $$;

CREATE OR REPLACE FUNCTION dq.table_problems(rejects regclass, job text, run bigint)
RETURNS TABLE (place text, run_id bigint, item text, problem text) LANGUAGE plpgsql STABLE AS $$
DECLARE
    facts record;
BEGIN
    SELECT * INTO facts FROM dq.reject_table_facts(rejects);
    RETURN QUERY
    SELECT rejects::text, checked, concat('dq_reject_id ', id), found.problem
    FROM (SELECT checked FROM dq.runs_to_verify(job, run) checked WHERE facts.runs @> checked ORDER BY 1) runs,
         dq.reject_problems(rejects, checked, facts.inherited, facts.plain_columns) found;
    RETURN QUERY EXECUTE format($sql$
        SELECT %L, dq_run_id::bigint, concat('dq_reject_id ', dq_reject_id), 'belongs to no run of this table' FROM %1$s
        WHERE ($1 @> dq_run_id::bigint OR $2 @> dq_reject_id::bigint) IS NOT TRUE AND ($3 IS NULL OR dq_run_id = $3)$sql$, rejects)
    USING facts.runs + dq.before_sealing('run'), facts.inherited, run;
END $$;

-- A value's text depends on these settings. With row_security off, a policy raises an error rather than hiding rows.
DO $do$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY '{sealed_text,seal_run,seal_erased,seal_added_rows,blank_corrections,chain_problems,record_problems,reject_problems,table_problems}'::text[] LOOP
        EXECUTE format($sql$
            ALTER FUNCTION dq.%I SET search_path = pg_catalog, pg_temp SET TimeZone = 'UTC' SET DateStyle = 'ISO, YMD'
            SET IntervalStyle = 'postgres' SET extra_float_digits = 1 SET bytea_output = 'hex' SET lc_monetary = 'C'
            SET quote_all_identifiers = off SET jit = off$sql$, name);
    END LOOP;
    ALTER FUNCTION dq.table_problems SET row_security = off;
END $do$;
