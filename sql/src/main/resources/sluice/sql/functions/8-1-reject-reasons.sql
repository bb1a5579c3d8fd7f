-- dq_error has "ID: text" for each rule that raised, in byte order, and a text may run over several lines.
CREATE OR REPLACE FUNCTION dq.error_of(errors text, rule_id text, all_rule_ids text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
    start integer := strpos(E'\n' || errors, E'\n' || rule_id || ': ');
    rest text := substr(errors, start + length(rule_id) + 2);
    other text;
BEGIN
    FOREACH other IN ARRAY string_to_array(all_rule_ids, ',') LOOP
        IF other > rule_id COLLATE "C" THEN
            rest := split_part(rest, E'\n' || other || ': ', 1);
        END IF;
    END LOOP;
    RETURN CASE WHEN start > 0 THEN rest END;
END $$;
COMMENT ON FUNCTION dq.error_of IS 'For Sluice''s own use: one rule''s part of dq_error.';

-- A check that a row fits a table reads every column, but its reason opens with the ones at fault, by their target names.
CREATE OR REPLACE FUNCTION dq.misfit_columns(reason text, column_names text[], sources jsonb) RETURNS text[]
LANGUAGE sql IMMUTABLE STRICT
RETURN (SELECT array_agg(DISTINCT name)
        FROM regexp_matches(reason, '(?:^|; )([^;]+) (?:does not fit|needs a value in|breaks constraint|is already in|repeats in the batch,|is fixed,) ', 'g') named,
             string_to_table(named[1], ', ') target, unnest(column_names) name
        WHERE lower(name) = lower(coalesce(sources ->> target, target)));
COMMENT ON FUNCTION dq.misfit_columns IS 'For Sluice''s own use: the stage columns that a DQ_LOAD or Fits_Table reason names.';

CREATE OR REPLACE FUNCTION dq.why_unreadable(run dq.run_log) RETURNS text LANGUAGE sql STABLE AS $$
SELECT coalesce(
    (SELECT CASE
         WHEN count(*) < 6 THEN format('Table %s has lost some of Sluice''s columns.', c.oid::regclass)
         WHEN NOT bool_and(has_schema_privilege(relnamespace, 'USAGE') AND has_column_privilege(c.oid, attnum, 'SELECT'))
             THEN format('Role %s may not read %s.', current_user, c.oid::regclass)
         WHEN NOT has_table_privilege('dq.reject_changes', 'SELECT') THEN format('Role %s may not read dq.reject_changes.', current_user)
         ELSE '' END
     FROM pg_catalog.pg_class c JOIN pg_catalog.pg_attribute ON attrelid = c.oid
     WHERE c.oid = dq.reject_table_of(run)
       AND attname IN ('dq_run_id', 'dq_reject_id', 'dq_status', 'dq_rule_id', 'dq_warning_id', 'dq_error')
     GROUP BY c.oid),
    format('The reject table %sis gone.', run.reject_table_name || ' '))
$$;
COMMENT ON FUNCTION dq.why_unreadable IS 'Why the caller cannot read a run''s rejects. Empty if they can.';

-- Reject tables are their users', so no view may depend on one: it would block DROP and ALTER.
-- A sequential scan is off because the planner, given a LIMIT, hopes to meet the run's rows early in the table.
CREATE OR REPLACE FUNCTION dq.explain_rejects(
    of_run bigint, only_reject bigint DEFAULT NULL, only_rule text DEFAULT NULL, at_most integer DEFAULT NULL)
RETURNS TABLE (dq_reject_id bigint, dq_status text, dq_rule_id text, column_names text[],
               offending_values jsonb, corrected_values jsonb, error text, note text)
LANGUAGE plpgsql STABLE COST 100000 SET enable_seqscan = off SET jit = off AS $$
#variable_conflict use_column
DECLARE
    run dq.run_log := (SELECT log FROM dq.run_log log WHERE run_id = of_run AND kind = 'run' AND rows_rejected > 0);
    reject_table regclass := dq.reject_table_of(run);
    obstacle text := dq.why_unreadable(run);
    source_names text[] := ARRAY(SELECT jsonb_object_keys(run.source_columns));
    shown text[];
    hidden text[];
    rules jsonb;
    cells text;
BEGIN
    IF run.run_id IS NULL THEN
        RETURN;
    END IF;
    SELECT coalesce(array_agg(name) FILTER (WHERE NOT is_hidden AND attnum IS NOT NULL), '{}'),
           coalesce(array_agg(name) FILTER (WHERE is_hidden), '{}')
    INTO shown, hidden
    FROM unnest(source_names) name
    LEFT JOIN pg_catalog.pg_attribute ON attrelid = reject_table AND attname = name::name,
    LATERAL (SELECT dq.is_sensitive(run.etl_job_name, name)
                    OR has_column_privilege(reject_table, attnum, 'SELECT') IS FALSE) AS column_of (is_hidden);

    -- An error may quote a column that only the rule's where reads. Old runs did not record the columns.
    SELECT jsonb_object_agg(dq_rule_id, jsonb_build_object(
               'names', names, 'raised', rows_errored > 0,
               'masked', hidden <> '{}' AND (column_names IS NULL OR hidden && (names || mentioned))))
    INTO rules
    FROM dq.rule_results,
    LATERAL (SELECT ARRAY(SELECT name FROM unnest(source_names) name
                          WHERE rule_sql ~* ('(?<!\w)' || regexp_replace(replace(name, '"', '""'), '([[:punct:]])', '\\\1', 'g') || '(?!\w)')))
        AS in_sql (mentioned),
    LATERAL (SELECT coalesce(column_names, mentioned)) AS judged (names)
    WHERE run_id = of_run AND severity = 'reject' AND rows_failed > 0 AND dq_rule_id = coalesce(only_rule, dq_rule_id);

    IF obstacle = '' THEN
        SELECT string_agg(CASE WHEN name = ANY (hidden) THEN '''***''' ELSE format('%I::text', name) END, ', '), array_agg(name)
        INTO cells, source_names
        FROM unnest(shown || hidden) name WHERE EXISTS (SELECT FROM jsonb_each(rules) WHERE value -> 'names' ? name);
        RETURN QUERY EXECUTE format($sql$
            WITH rule AS MATERIALIZED (
                SELECT key AS id, fields.* FROM jsonb_each($4), jsonb_to_record(value) fields (names text[], raised boolean, masked boolean)
            ), corrected AS MATERIALIZED (%3$s)
            SELECT reject.id, status, hit.id, judged.names,
                   (SELECT jsonb_object_agg(name, cells -> name) FROM unnest(judged.names) name
                    WHERE cells ? name AND ($8 @> reject.id) IS NOT TRUE),
                   CASE WHEN corrected.id IS NOT NULL THEN
                       (SELECT jsonb_object_agg(name, CASE WHEN name = ANY ($7) THEN '"***"' ELSE new_values -> name END)
                        FROM unnest(judged.names) name WHERE new_values ? name) END,
                   CASE WHEN own.error IS NOT NULL AND misfit.names IS NULL AND coalesce(masked, $7 <> '{}') THEN '***' ELSE own.error END,
                   CASE WHEN $8 @> reject.id THEN 'Its values have been erased.' END
            FROM (SELECT dq_reject_id::bigint, dq_status::text, dq_rule_id::text, dq_warning_id::text, dq_error::text,
                         jsonb_object($5, ARRAY[%2$s]::text[])
                  FROM %1$s
                  WHERE dq_run_id = $1 AND ($2 IS NULL OR dq_reject_id = $2)
                    AND ($3 IS NULL OR $3 = ANY (string_to_array(dq_rule_id, ',')))
                  LIMIT $6 OFFSET 0) AS reject (id, status, broken, warned, errors, cells)
            LEFT JOIN corrected USING (id)
            CROSS JOIN LATERAL unnest(string_to_array(broken, ',')) AS hit (id)
            LEFT JOIN rule ON rule.id = hit.id
            CROSS JOIN LATERAL (SELECT dq.error_of(errors, hit.id, concat_ws(',', broken, warned)) OFFSET 0) AS own (error)
            CROSS JOIN LATERAL (SELECT CASE WHEN NOT raised THEN dq.misfit_columns(own.error, rule.names, $9) END OFFSET 0) AS misfit (names)
            CROSS JOIN LATERAL (SELECT coalesce(misfit.names, rule.names)) AS judged (names)
            WHERE $3 IS NULL OR hit.id = $3$sql$,
            reject_table, cells,
            CASE WHEN has_table_privilege('dq.corrections', 'SELECT') THEN $sql$
                SELECT dq_reject_id AS id, jsonb_object_agg(key, value ORDER BY correction_id) AS new_values
                FROM dq.corrections, jsonb_each(new_values)
                WHERE run_id = $1 AND ($2 IS NULL OR dq_reject_id = $2) GROUP BY 1$sql$
            ELSE 'SELECT NULL::bigint AS id, NULL::jsonb AS new_values' END)
        USING of_run, only_reject, only_rule, rules, coalesce(source_names, '{}'), at_most, hidden,
              (SELECT range_agg(reject_ids) FROM dq.reject_changes WHERE run_id = of_run AND action = 'erased'),
              coalesce((SELECT load_params -> 'columns' FROM dq.etl_rt_daily_jobs WHERE etl_job_name = run.etl_job_name), '{}');
        IF FOUND THEN
            RETURN;
        END IF;
        obstacle := CASE WHEN EXISTS (SELECT FROM dq.reject_changes WHERE run_id = of_run AND action = 'purged')
                         THEN 'The rejects have been purged.' ELSE format('The rejects are not to be found in %s.', reject_table) END;
    END IF;
    -- No rows at all would read as nothing rejected.
    RETURN QUERY
    SELECT NULL::bigint, NULL, key, ARRAY(SELECT jsonb_array_elements_text(value -> 'names')), NULL::jsonb, NULL::jsonb, NULL, obstacle
    FROM jsonb_each(rules) WHERE only_reject IS NULL;
END $$;
COMMENT ON FUNCTION dq.explain_rejects IS 'One run''s part of dq.reject_reasons, with the caller''s rights. It can be limited to a reject, a rule or a number of rejects.';

CREATE OR REPLACE VIEW dq.reject_reasons AS
SELECT run.etl_job_name, run.run_id, run.run_date, hit.dq_reject_id, hit.dq_status, hit.dq_rule_id, hit.column_names,
       hit.offending_values, hit.corrected_values, result.message, hit.error, hit.note, result.dimension,
       version.dq_rule_type, version.description, version.dq_rule, version.rule_params, result.rule_sql,
       version.rule_version, version.changed_by AS rule_changed_by, version.changed_at AS rule_changed_at
FROM dq.run_log run
CROSS JOIN LATERAL dq.explain_rejects(run.run_id) hit
LEFT JOIN dq.rule_results result ON (result.run_id, result.dq_rule_id) = (run.run_id, hit.dq_rule_id)
LEFT JOIN dq.rule_history version ON (version.dq_rule_id, version.rule_version) = (result.dq_rule_id, result.rule_version)
WHERE run.kind = 'run' AND run.rows_rejected > 0;
COMMENT ON VIEW dq.reject_reasons IS 'A row per reject and rule that it broke, with the rule as it stood then. Filter on run_id, etl_job_name or run_date, and only those runs are read.';
COMMENT ON COLUMN dq.reject_reasons.dq_reject_id IS 'NULL where the run''s rejects cannot be read. There is then one row per broken rule, and note says why.';
COMMENT ON COLUMN dq.reject_reasons.offending_values IS 'The rule''s columns as they arrived, as text. *** stands for a column that is sensitive, or that you may not read.';
COMMENT ON COLUMN dq.reject_reasons.corrected_values IS 'The latest correction of each of the rule''s columns, if you may read dq.corrections.';
COMMENT ON COLUMN dq.reject_reasons.error IS 'What the rule raised on this row, or why the row does not fit a table. *** where it could quote a masked value.';
COMMENT ON COLUMN dq.reject_reasons.rule_version IS 'The version in dq.rule_history. NULL for DQ_LOAD, which is the load''s own check.';
