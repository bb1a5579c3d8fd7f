CREATE OR REPLACE FUNCTION dq.runs_of_batch(run dq.run_log) RETURNS SETOF dq.run_log LANGUAGE sql STABLE AS $$
    SELECT * FROM dq.run_log
    WHERE etl_job_name = run.etl_job_name AND batch_digest = run.batch_digest AND batch_id IS NOT DISTINCT FROM run.batch_id
      AND kind = 'run' AND status IN ('published', 'held')
$$;
COMMENT ON FUNCTION dq.runs_of_batch IS 'A run and its repeats, earlier and later.';

-- A job may have had several reject tables, each with its own numbering. The latest run wins unless one is named.
CREATE OR REPLACE FUNCTION dq.run_of_reject(job text, reject_id bigint, of_run bigint) RETURNS dq.run_log
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET jit = off AS $$
DECLARE
    run dq.run_log;
    obstacle text;
    obstacles text;
    found_id bigint;
    run_ids bigint[] := '{}';
BEGIN
    FOR run IN SELECT DISTINCT ON (reject_table) * FROM dq.run_log
               WHERE etl_job_name = ANY (dq.names_of(job)) AND kind = 'run' AND rows_rejected > 0 AND run_id = coalesce(of_run, run_id)
               ORDER BY reject_table, run_id DESC
    LOOP
        obstacle := dq.why_unreadable(run);
        IF obstacle = '' THEN
            EXECUTE format('SELECT dq_run_id FROM %s WHERE dq_reject_id = $1', dq.reject_table_of(run)) INTO found_id USING reject_id;
            run_ids := run_ids || found_id;
        ELSE
            obstacles := concat(obstacles, ' ', obstacle);
        END IF;
    END LOOP;
    SELECT * INTO run FROM dq.run_log log
    WHERE etl_job_name = ANY (dq.names_of(job)) AND kind = 'run' AND run_id = coalesce(of_run, run_id)
      AND (run_id = ANY (run_ids)
           OR (SELECT bool_or(reject_ids @> reject_id) FROM dq.reject_changes change WHERE change.run_id = log.run_id))
    ORDER BY run_id DESC LIMIT 1;
    IF NOT FOUND THEN
        RAISE undefined_object USING MESSAGE =
            CASE WHEN NOT EXISTS (SELECT FROM dq.run_log WHERE etl_job_name = ANY (dq.names_of(job))) THEN format('There is no run of a job %s in dq.runs.', job)
                 ELSE format('No reject %s of job %s was found%s.%s', reject_id, job, ' in run ' || of_run, obstacles) END;
    END IF;
    RETURN run;
END $$;
COMMENT ON FUNCTION dq.run_of_reject IS 'For Sluice''s own use: the run that made a reject, also one that has been purged.';

-- Rows that are alike pair off in order. Finding no twin proves that the other run passed the row only while both are whole.
CREATE OR REPLACE FUNCTION dq.twin_of_reject(run dq.run_log, reject_id bigint, other dq.run_log, OUT twin bigint, OUT passed boolean)
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET jit = off AS $$
DECLARE
    tables regclass[] := ARRAY[dq.reject_table_of(run), dq.reject_table_of(other)];
    content text;
    is_there boolean;
BEGIN
    passed := other.rows_rejected = 0;
    IF passed OR dq.why_unreadable(run) || dq.why_unreadable(other) <> ''
       OR EXISTS (SELECT FROM dq.reject_changes WHERE run_id = run.run_id AND action = 'erased' AND reject_ids @> reject_id) THEN
        RETURN;
    END IF;
    SELECT CASE WHEN bool_and(has_column_privilege(tables[1], own.attnum, 'SELECT') AND has_column_privilege(tables[2], its.attnum, 'SELECT'))
                THEN format('ROW(%s)::text', string_agg(quote_ident(attname), ', ')) END
    INTO content
    FROM pg_catalog.pg_attribute own JOIN pg_catalog.pg_attribute its USING (attname)
    WHERE own.attrelid = tables[1] AND its.attrelid = tables[2] AND run.source_columns ? attname::text;
    IF content IS NOT NULL THEN
        EXECUTE format($sql$
            WITH dq_own AS (SELECT %1$s AS dq_content FROM %2$s WHERE dq_reject_id = $2 AND dq_run_id = $1),
                 dq_alike AS (SELECT count(*) FILTER (WHERE dq_reject_id <= $2) AS place FROM %2$s WHERE dq_run_id = $1 AND %1$s = (TABLE dq_own))
            SELECT (array_agg(dq_reject_id ORDER BY dq_reject_id) FILTER (WHERE %1$s = (TABLE dq_own)))[(TABLE dq_alike)],
                   EXISTS (TABLE dq_own) AND count(*) = $4
            FROM %3$s WHERE dq_run_id = $3$sql$, content, tables[1], tables[2])
        INTO twin, is_there USING run.run_id, reject_id, other.run_id, other.rows_rejected;
        passed := twin IS NULL AND is_there AND NOT EXISTS (SELECT FROM dq.reject_changes WHERE run_id = other.run_id AND action = 'erased');
    END IF;
END $$;
COMMENT ON FUNCTION dq.twin_of_reject IS 'For Sluice''s own use: the same row among another run''s rejects.';

CREATE OR REPLACE FUNCTION dq.reject_events(run dq.run_log, reject_id bigint)
RETURNS TABLE (happened_at timestamptz, event text, run_id bigint, done_by text, detail text) LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    obstacle text := dq.why_unreadable(run);
    closed_at timestamptz := (SELECT min(changed_at) FROM dq.reject_changes WHERE run_id = run.run_id AND reject_ids @> reject_id AND action <> 'erased');
    verdict dq.replay_verdicts := (SELECT v FROM dq.replay_verdicts v WHERE run_id = run.run_id AND dq_reject_id = reject_id);
BEGIN
    RETURN QUERY
    SELECT run.started_at, 'rejected', run.run_id, run.started_by,
           concat(hit.dq_rule_id, ' (version ' || version.rule_version || ', by ' || changed_by || '): ',
                  CASE WHEN version.rule_version IS NULL THEN ': ' END, message, '.',
                  ' Rule: ' || nullif(concat_ws(' ', dq_rule, nullif(rule_params, '{}')), '') || '.',
                  ' Found: ' || offending_values::text || '.', ' Error: ' || error, ' ' || note)
    FROM dq.explain_rejects(run.run_id, reject_id) hit
    LEFT JOIN dq.rule_results result ON result.run_id = run.run_id AND result.dq_rule_id = hit.dq_rule_id
    LEFT JOIN dq.rule_history version ON (version.dq_rule_id, version.rule_version) = (result.dq_rule_id, result.rule_version)
    ORDER BY hit.dq_rule_id COLLATE "C";
    IF NOT FOUND THEN
        RETURN QUERY SELECT run.started_at, 'rejected', run.run_id, run.started_by,
                            coalesce(nullif(obstacle, ''), 'The row is no longer kept, and with it went the list of rules that it broke.');
    END IF;
    IF has_table_privilege('dq.corrections', 'SELECT') THEN
        RETURN QUERY
        SELECT greatest(corrected_at, run.started_at), 'corrected', NULL::bigint, corrected_by,
               concat((SELECT jsonb_object_agg(key, CASE
                                  WHEN obstacle = '' AND NOT dq.is_sensitive(run.etl_job_name, key) AND has_column_privilege(attrelid, attnum, 'SELECT')
                                  THEN value ELSE '"***"' END)::text || ': '
                       FROM jsonb_each(new_values) LEFT JOIN pg_catalog.pg_attribute ON attrelid = dq.reject_table_of(run) AND attname = key::name),
                      reason, CASE WHEN carried_from IS NOT NULL THEN ' (carried over)' END)
        FROM dq.corrections WHERE run_id = run.run_id AND dq_reject_id = reject_id ORDER BY correction_id;
    END IF;
    RETURN QUERY
    SELECT run.finished_at, 'held', run.run_id, NULL, run.message WHERE run.status = 'held'
    UNION ALL
    SELECT approved_at, 'approved', run_id, approved_by, concat(person || ': ', reason) FROM dq.run_approvals WHERE run_id = run.run_id
    UNION ALL
    (SELECT started_at, 'replayed', run_id, started_by,
            CASE WHEN verdict.replay_run_id IS DISTINCT FROM run_id THEN
                     CASE WHEN closed_at IS NULL THEN 'It still broke the same rules.' ELSE 'It stayed open.' END
                 ELSE concat('It stayed open, under ', verdict.dq_rule_id, '.', ' ' || verdict.reason) END
     FROM dq.run_log
     WHERE etl_job_name = run.etl_job_name AND run_id > run.run_id AND kind = 'replay' AND status = 'published'
       AND run.status = 'published' AND coalesce(reject_table = run.reject_table, true) AND finished_at < coalesce(closed_at, 'infinity')
     ORDER BY run_id DESC LIMIT 1)
    UNION ALL
    (SELECT DISTINCT ON (column_names = '{}') barred_at, CASE WHEN column_names = '{}' THEN 'already loaded' ELSE 'barred' END, by_run_id, NULL,
            CASE WHEN column_names = '{}' THEN 'The warehouse already has this very row, so no replay will release it.'
                 ELSE format('A row with the same %s was published, so no replay will release this one under that key.',
                             array_to_string(column_names, ', ')) END
     FROM dq.replay_bars WHERE run_id = run.run_id AND reject_ids @> reject_id ORDER BY column_names = '{}', bar_id)
    UNION ALL
    SELECT changed_at, action, by_run_id, changed_by, reason FROM dq.reject_changes WHERE run_id = run.run_id AND reject_ids @> reject_id;
END $$;
COMMENT ON FUNCTION dq.reject_events IS 'For Sluice''s own use: what happened to one reject.';

CREATE OR REPLACE FUNCTION dq.reject_story(job text, reject_id bigint, of_run bigint DEFAULT NULL)
RETURNS TABLE (happened_at timestamptz, dq_reject_id bigint, event text, run_id bigint, done_by text, detail text)
LANGUAGE plpgsql STABLE AS $$
#variable_conflict use_column
DECLARE
    run dq.run_log := dq.run_of_reject(job, reject_id, of_run);
    -- Each copy of the row that has been found, and the run that made it.
    ids bigint[] := ARRAY[reject_id];
    copies dq.run_log[] := ARRAY[run];
    compared bigint[] := ARRAY[run.run_id];
    -- Runs that are known to have read the row, and published runs that did not reject it or that cannot be searched.
    had_it bigint[] := '{}';
    clean bigint[] := '{}';
    unsearched bigint[] := '{}';
    other dq.run_log;
    match record;
    i integer := 1;
BEGIN
    WHILE i <= cardinality(ids) LOOP
        run := copies[i];
        had_it := had_it || ARRAY(
            SELECT run_id FROM dq.runs_of_batch(run)
            UNION
            SELECT repeat.run_id FROM dq.reject_changes change JOIN dq.run_log log ON log.run_id = by_run_id, dq.runs_of_batch(log) repeat
            WHERE change.run_id = run.run_id AND reject_ids @> ids[i] AND action = 'superseded');
        FOR other IN
            SELECT * FROM dq.run_log
            WHERE (run_id = ANY (had_it || run.first_run_id) OR first_run_id = coalesce(run.first_run_id, run.run_id))
              AND run_id <> ALL (compared) AND status IN ('published', 'held')
            ORDER BY run_id
        LOOP
            compared := compared || other.run_id;
            match := dq.twin_of_reject(run, ids[i], other);
            IF match.twin IS NOT NULL THEN
                ids := ids || match.twin;
                copies := copies || other;
            ELSIF other.status = 'published' AND match.passed THEN
                clean := clean || other.run_id;
            ELSIF other.status = 'published' THEN
                unsearched := unsearched || other.run_id;
            END IF;
        END LOOP;
        i := i + 1;
    END LOOP;

    RETURN QUERY
    WITH told AS (
        SELECT told.happened_at, ids[n] AS id, told.event, told.run_id, told.done_by, told.detail, told.ordinality
        FROM generate_subscripts(ids, 1) n, dq.reject_events(copies[n], ids[n]) WITH ORDINALITY told
    ), delivery AS (
        -- The reason on record outlasts a purge. A replay has no row in dq.loads, and loads where the job's runs do.
        SELECT run_id, kind, finished_at, rows_loaded, warehouse
        FROM dq.run_log log, LATERAL (SELECT CASE
            WHEN kind = 'run' THEN (SELECT ' (' || target_table || ')' FROM dq.loads load WHERE load.run_id = log.run_id)
            WHEN rows_loaded IS NOT NULL THEN concat((
                SELECT ' (' || target_table || ')' FROM dq.loads load
                WHERE load.etl_job_name = ANY (dq.names_of(job)) AND load.run_id < log.run_id ORDER BY load.run_id DESC LIMIT 1)) END) AS loaded (warehouse)
        WHERE status = 'published' AND run_id = ANY (ARRAY(
            (SELECT unnest(clean) INTERSECT SELECT unnest(had_it))
            UNION SELECT run_id FROM told WHERE event = 'released' OR event = 'superseded' AND detail LIKE '%, and passed.'))
        ORDER BY warehouse IS NULL, run_id LIMIT 1
    ), doubt AS (
        -- A reject that is still open shows that no later run passed the row.
        SELECT string_agg(id::text, ', ' ORDER BY id) FILTER (WHERE id < first_rejected) AS earlier,
               string_agg(id::text, ', ' ORDER BY id) FILTER (WHERE id > first_rejected AND NOT is_open) AS later
        FROM unnest(clean || unsearched) id, (SELECT min(run_id) FROM unnest(copies)) AS first (first_rejected),
             (SELECT EXISTS (SELECT id FROM told EXCEPT SELECT id FROM told WHERE event IN ('held', 'superseded', 'dismissed'))) AS open (is_open)
    ), ending AS (
        SELECT 1 AS rank, finished_at, 'delivered' AS event, run_id,
               format('It reached the DQ-stage%s by %s %s.%s', ' and the warehouse' || warehouse, kind, run_id,
                      CASE WHEN warehouse IS NOT NULL THEN ''
                           WHEN rows_loaded IS NULL THEN ' The job had no warehouse load.'
                           WHEN rows_loaded > 0 THEN ' The warehouse already had a later batch, and took the row unless that had its key.'
                           ELSE ' It did not reach the warehouse, which already had a later batch.' END) AS detail
        FROM delivery
        UNION ALL
        SELECT 2, NULL, 'delivered', NULL, 'An earlier run or replay had already delivered it.'
        FROM told WHERE event = 'already loaded' OR event = 'superseded' AND detail LIKE '%reject was released.'
        UNION ALL
        SELECT 3, NULL, 'unknown', run_id,
               format('Run %s rejected it again, but that reject cannot be found: rejects are purged, erased or unreadable.', run_id)
        FROM told WHERE event = 'superseded' AND detail LIKE '%, and rejected again.' AND run_id = ANY (unsearched)
        UNION ALL
        SELECT 4, NULL, 'unknown', NULL,
               format('Whether run %s let it through cannot be told: the stage had changed, or rejects are purged, erased or unreadable.', later)
        FROM doubt WHERE later IS NOT NULL
        UNION ALL
        SELECT 5, NULL, 'not delivered', NULL,
               concat('It has not reached the DQ-stage or the warehouse',
                      ' since it was rejected. Whether the earlier run ' || earlier || ' had the row and passed it cannot be told', '.')
        FROM doubt
        ORDER BY rank LIMIT 1
    )
    SELECT happened_at, id, event, run_id, done_by, detail
    FROM (TABLE told UNION ALL SELECT finished_at, NULL, event, run_id, NULL, detail, NULL FROM ending) story
    ORDER BY id IS NULL, happened_at, ordinality;
END $$;
COMMENT ON FUNCTION dq.reject_story IS 'What happened to a rejected row, in order. The last line says whether it reached the DQ-stage and the warehouse.';
