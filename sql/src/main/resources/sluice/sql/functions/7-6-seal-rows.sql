-- Every column is hashed as its text, which is what widening it to text keeps.
CREATE OR REPLACE FUNCTION dq.reject_digest_sql(columns jsonb) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT format('dq.row_digest(ROW(%s)::text)', string_agg(format('reject.%I::text', name), ', ' ORDER BY place))
    FROM jsonb_array_elements_text(columns) WITH ORDINALITY sealed (name, place)
$$;

CREATE OR REPLACE FUNCTION dq.sealed_text(value anyelement) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT value::text
$$;
COMMENT ON FUNCTION dq.sealed_text IS 'A value as text, the same whatever the session''s settings.';

-- Digests of what a run recorded and used, by table and key. Columns added since it was sealed are left out.
CREATE OR REPLACE FUNCTION dq.run_records(run bigint, job text, details jsonb) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT jsonb_object_agg(name, (
            SELECT coalesce(jsonb_object_agg(key, encode(dq.row_digest((content - later)::text), 'hex')), '{}')
            FROM (
                SELECT '', to_jsonb(log) FROM dq.run_log log WHERE name = 'run_log' AND run_id = run
                UNION ALL
                SELECT dq_rule_id, to_jsonb(result) FROM dq.rule_results result WHERE name = 'rule_results' AND run_id = run
                UNION ALL
                SELECT key || ' version ' || value, content
                FROM jsonb_each_text(details -> 'rule_versions'),
                     LATERAL (SELECT to_jsonb(rule) AS content FROM dq.rule_history rule
                              WHERE dq_rule_id = key AND rule_version::text = value OFFSET 0) rule
                WHERE name = 'rule_history'
                UNION ALL
                SELECT job || ' version ' || job_version, to_jsonb(used) FROM dq.job_history used
                WHERE name = 'job_history' AND etl_job_name = job AND job_version = (details ->> 'job_version')::integer
            ) records (key, content)))
        FROM (SELECT key AS name, dq.columns_of(('dq.' || key)::regclass, value) AS later
              FROM jsonb_each(details -> 'record_columns') OFFSET 0) tables);
END $$;

-- RETURN QUERY gets parallel workers where INSERT would not. The planner knows nothing yet of the run's rows.
CREATE OR REPLACE FUNCTION dq.reject_chunks(query text, workers integer) RETURNS TABLE (chunk bigint, digests bytea) LANGUAGE plpgsql
SET parallel_setup_cost = 0 SET parallel_tuple_cost = 0 SET min_parallel_table_scan_size = 0 SET min_parallel_index_scan_size = 0
SET random_page_cost = 0 SET cpu_operator_cost = 1 SET jit = off SET max_parallel_workers_per_gather = 0 AS $$
BEGIN
    EXECUTE format('SET LOCAL max_parallel_workers_per_gather = %s', workers);
    RETURN QUERY EXECUTE dq.chunks_query(query);
END $$;

-- Rows that bore the run's ID before it began are not its own, which are the newest.
CREATE OR REPLACE FUNCTION dq.first_reject(rejects regclass, log dq.run_log, OUT id bigint) LANGUAGE plpgsql STABLE AS $$
BEGIN
    EXECUTE format($sql$
        SELECT coalesce(min(id), 9223372036854775807)
        FROM (SELECT dq_reject_id + 0 AS id FROM %s WHERE dq_run_id = $1 ORDER BY 1 DESC LIMIT $2) own$sql$, rejects)
    INTO id USING log.run_id, log.rows_rejected;
END $$;

-- Runs with the caller's rights, since the owner of schema dq may be unable to read the reject table.
CREATE OR REPLACE FUNCTION dq.seal_run(run bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    log dq.run_log := (SELECT log FROM dq.run_log log WHERE run_id = run);
    rejects regclass := CASE WHEN log.kind = 'run' THEN dq.reject_table_of(log) END;
    inherited int8multirange;
    details jsonb;
    seal bigint;
    query text;
    workers integer := CASE WHEN log.rows_rejected < 20000 THEN 0 ELSE current_setting('max_parallel_workers_per_gather')::integer END;
BEGIN
    details := jsonb_build_object(
        'job_version', log.job_version,
        'rule_versions', (SELECT coalesce(jsonb_object_agg(dq_rule_id, rule_version), '{}') FROM dq.rule_results WHERE run_id = run),
        'record_columns', jsonb_build_object(
            -- A restore changes what reject_table holds.
            'run_log', dq.columns_of('dq.run_log', '["reject_table"]'),
            'rule_results', dq.columns_of('dq.rule_results'),
            'job_history', dq.columns_of('dq.job_history'),
            'rule_history', dq.columns_of('dq.rule_history')));
    details := details || jsonb_build_object('records', dq.run_records(run, log.etl_job_name, details));
    IF rejects IS NOT NULL THEN
        -- A table may be older than schema dq. Its first seal names the rows that no run here accounts for.
        IF NOT EXISTS (SELECT FROM dq.seals WHERE reject_table_name = log.reject_table_name) THEN
            EXECUTE format($sql$
                SELECT range_agg(int8range(dq_reject_id, dq_reject_id + 1)) FROM %s
                WHERE dq_reject_id < $1 AND NOT EXISTS (
                    SELECT FROM dq.run_log log WHERE log.run_id = dq_run_id AND log.run_id <> $2 AND log.reject_table = $3)$sql$, rejects)
            INTO inherited USING dq.first_reject(rejects, log), run, rejects;
        END IF;
        details := details || jsonb_build_object('inherited', inherited, 'columns',
            ARRAY(SELECT jsonb_object_keys(log.source_columns)) || '{dq_rule_id,dq_warning_id,is_duplicate,dq_error,dq_run_id,dq_reject_id}');
    END IF;
    INSERT INTO dq.seals (subject, run_id, etl_job_name, reject_table_name, details)
    VALUES ('run', run, log.etl_job_name, CASE WHEN rejects IS NOT NULL THEN log.reject_table_name END, details)
    RETURNING seal_id INTO seal;
    IF rejects IS NOT NULL AND log.rows_rejected > 0 THEN
        query := format('SELECT dq_reject_id AS id, %s AS digest FROM %s reject WHERE dq_run_id = %s AND dq_reject_id IS NOT NULL',
                        dq.reject_digest_sql(details -> 'columns'), rejects, run);
        WITH chunks AS (SELECT * FROM dq.reject_chunks(query, workers))
        INSERT INTO dq.seal_chunks SELECT seal, * FROM chunks WHERE (SELECT sum(length(digests)) / 18 FROM chunks) <= log.rows_rejected;
        IF NOT FOUND THEN
            INSERT INTO dq.seal_chunks
            SELECT seal, * FROM dq.reject_chunks(query || ' AND dq_reject_id >= ' || dq.first_reject(rejects, log), workers);
        END IF;
    END IF;
END $$;
COMMENT ON FUNCTION dq.seal_run IS 'For Sluice''s own use: seals a run, as the last thing before its commit.';

-- A statement that seals the rows of a query for (run_id, id, digest), with a seal for each run.
CREATE OR REPLACE FUNCTION dq.seal_statement(subject text, blanked boolean, digests text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT format($sql$
        WITH runs AS (SELECT run_id, array_agg(id) AS ids, array_agg(digest) AS digests FROM (%s) digests GROUP BY run_id),
        sealed AS (
            INSERT INTO dq.seals (subject, blanked, run_id, details) SELECT %L, %L, run_id, %L FROM runs ORDER BY run_id
            RETURNING seal_id, run_id)
        INSERT INTO dq.seal_chunks SELECT seal_id, chunks.* FROM sealed JOIN runs USING (run_id), LATERAL (%s) chunks$sql$,
        digests, subject, blanked,
        CASE subject WHEN 'run' THEN '{}' ELSE jsonb_build_object('columns', dq.columns_of(('dq.' || subject)::regclass)) END,
        dq.chunks_query('SELECT * FROM unnest(runs.ids, runs.digests) AS run (id, digest)'))
$$;

CREATE OR REPLACE FUNCTION dq.seal_added_rows() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    -- Whatever the transaction has asked for, the seal must wait for its chunks.
    SET CONSTRAINTS dq.queue_seal DEFERRED;
    EXECUTE dq.seal_statement(TG_TABLE_NAME, false,
        format('SELECT run_id, %I AS id, dq.row_digest(to_jsonb(added)::text) AS digest FROM added', TG_ARGV[0]));
    RETURN NULL;
END $$;

-- A row that had been changed is sealed with zeros, which nothing hashes to, so that blanking it hides nothing.
CREATE OR REPLACE FUNCTION dq.digest_if(intact boolean, digest bytea) RETURNS bytea LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN intact THEN digest ELSE decode(repeat('00', 16), 'hex') END
$$;

CREATE OR REPLACE FUNCTION dq.seal_erased(rejects regclass, run bigint, ids bigint[], tampered int8multirange) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    columns jsonb := (SELECT details -> 'columns' FROM dq.seals WHERE run_id = run AND subject = 'run' AND NOT blanked);
BEGIN
    IF columns <@ to_jsonb(dq.columns_of(rejects)) THEN
        EXECUTE dq.seal_statement('run', true, format(
            'SELECT $1 AS run_id, dq_reject_id AS id, dq.digest_if(NOT $3 @> dq_reject_id, %s) AS digest FROM %s reject WHERE dq_reject_id = ANY ($2)',
            dq.reject_digest_sql(columns), rejects))
        USING run, ids, tampered;
    END IF;
END $$;

CREATE OR REPLACE FUNCTION dq.blank_corrections() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    -- A copy in memory, since a stored value would be unpacked for each row.
    rejects int8multirange := NEW.reject_ids + '{}';
    ids bigint[];
    intact int8multirange;
BEGIN
    ids := ARRAY(SELECT correction_id FROM dq.corrections
                 WHERE run_id = NEW.run_id AND rejects @> dq_reject_id AND new_values <> '{}' FOR UPDATE);
    IF ids <> '{}' THEN
        EXECUTE $sql$
            SELECT range_agg(int8range(id, id + 1)) FROM dq.sealed_rows($1, 'corrections')
            JOIN dq.corrections correction ON correction_id = id AND run_id = $1
            WHERE $2 @> dq_reject_id AND digest = dq.row_digest((to_jsonb(correction) - later_columns)::text)$sql$
        INTO intact USING NEW.run_id, rejects;
        UPDATE dq.corrections SET new_values = '{}' WHERE correction_id = ANY (ids);
        SET CONSTRAINTS dq.queue_seal DEFERRED;
        EXECUTE dq.seal_statement('corrections', true, $sql$
            SELECT run_id, correction_id AS id, dq.digest_if($2 @> correction_id, dq.row_digest(to_jsonb(correction)::text)) AS digest
            FROM dq.corrections correction WHERE correction_id = ANY ($1)$sql$)
        USING ids, coalesce(intact, '{}') + dq.before_sealing('corrections');
    END IF;
    RETURN NULL;
END $$;
REVOKE ALL ON FUNCTION dq.seal_added_rows, dq.blank_corrections FROM PUBLIC;

CREATE OR REPLACE TRIGGER seal AFTER INSERT ON dq.reject_changes REFERENCING NEW TABLE AS added
FOR EACH STATEMENT EXECUTE FUNCTION dq.seal_added_rows('change_id');
CREATE OR REPLACE TRIGGER seal AFTER INSERT ON dq.corrections REFERENCING NEW TABLE AS added
FOR EACH STATEMENT EXECUTE FUNCTION dq.seal_added_rows('correction_id');
CREATE OR REPLACE TRIGGER seal AFTER INSERT ON dq.run_approvals REFERENCING NEW TABLE AS added
FOR EACH STATEMENT EXECUTE FUNCTION dq.seal_added_rows('run_id');
CREATE OR REPLACE TRIGGER blank_corrections AFTER INSERT ON dq.reject_changes
FOR EACH ROW WHEN (NEW.action IN ('erased', 'purged')) EXECUTE FUNCTION dq.blank_corrections();
