CREATE OR REPLACE VIEW dq.fuzzy_explanations AS
SELECT run_id, dq_rule_id, key_in, other_key, policy_rule, column_name,
       round(hundredths / 100.0, 2) AS similarity, round(part / 100.0, 2) AS contribution
FROM (SELECT run_id, dq_rule_id, key_in, key_out AS other_key, policy_rule, similarities, contributions
      FROM dq.fuzzy_groups WHERE similarities IS NOT NULL
      UNION ALL
      SELECT run_id, dq_rule_id, key_in, ref_key, policy_rule, similarities, contributions FROM dq.fuzzy_matches) pair
JOIN dq.fuzzy_statistics USING (run_id, dq_rule_id),
     unnest(column_names, similarities, contributions) AS compared (column_name, hundredths, part);
COMMENT ON VIEW dq.fuzzy_explanations IS 'A row per match and column. The similarity is NULL where a side has no value.';

-- Rows with equal values have one fingerprint, and only their keys tell them apart.
CREATE OR REPLACE VIEW dq.fuzzy_standing_decisions AS
SELECT decision_id, dq_rule_id, run_id, key_in, other_key, verdict, reason, decided_by, decided_at, fingerprint, other_fingerprint
FROM (SELECT decision.*, row_number() OVER (
          PARTITION BY dq_rule_id, CASE WHEN other_fingerprint IS NULL THEN ARRAY[one, other_key]
                                        ELSE ARRAY[least(one, other), greatest(one, other)] END
          ORDER BY decision_id DESC) AS age
      FROM dq.fuzzy_decisions decision LEFT JOIN dq.etl_dq_master USING (dq_rule_id),
           LATERAL (SELECT rule_params ->> 'stable_key' = 'true' OR fingerprint = other_fingerprint) known (by_key),
           LATERAL (SELECT CASE WHEN by_key THEN key_in ELSE fingerprint::text END,
                           CASE WHEN by_key THEN other_key ELSE other_fingerprint::text END) sides (one, other)) aged
WHERE age = 1 AND verdict <> 'forget';
COMMENT ON VIEW dq.fuzzy_standing_decisions IS 'The latest decision on each pair, which runs obey.';

CREATE OR REPLACE VIEW dq.fuzzy_translations AS
SELECT dq_rule_id, run_id, key_in, other_key AS ref_key, reason, decided_by, decided_at, fingerprint
FROM dq.fuzzy_standing_decisions WHERE verdict = 'same' AND other_fingerprint IS NULL;
COMMENT ON VIEW dq.fuzzy_translations IS 'The confirmed matches of each Fuzzy_Lookup rule.';

CREATE OR REPLACE FUNCTION dq.fuzzy_fingerprint(rule_id text, run bigint, key text) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found_ones bigint[] := ARRAY(SELECT DISTINCT fingerprints[place]
                                 FROM dq.fuzzy_fingerprints, unnest(array_positions(keys, key)) place
                                 WHERE run_id = run AND dq_rule_id = rule_id AND key IS NOT NULL);
BEGIN
    IF cardinality(found_ones) <> 1 THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = format(CASE WHEN found_ones = '{}'
            THEN 'Rule %1$s has no row with key %3$s on record for run %2$s. Check the key, or name the run that read the row.'
            ELSE 'Rule %1$s read different rows with key %3$s in run %2$s. Give the rule a key that identifies a row.' END, rule_id, run, key);
    END IF;
    RETURN found_ones[1];
END $$;

CREATE OR REPLACE FUNCTION dq.decide_match(
    rule_id text, key_in text, other_key text, verdict text, reason text, run bigint DEFAULT NULL) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    -- A replay reads only rejects, so it is not what "the latest run" means.
    seen dq.fuzzy_statistics := (SELECT statistics FROM dq.fuzzy_statistics statistics JOIN dq.run_log USING (run_id)
                                 WHERE dq_rule_id = rule_id AND coalesce(run_id = run, kind = 'run') ORDER BY run_id DESC LIMIT 1);
    wrong text := CASE
        WHEN seen.run_id IS NULL THEN format('dq.fuzzy_statistics has no run%s of a fuzzy rule %s.', ' ' || run, rule_id)
        WHEN (verdict IN ('same', 'not_same', 'forget')) IS NOT TRUE THEN 'The verdict must be same, not_same or forget.'
        WHEN other_key IS NULL OR (key_in = other_key AND seen.index_use IS NULL) THEN 'Give the keys of two rows.'
        WHEN coalesce(btrim(reason), '') = '' THEN 'Give a reason. It is kept for auditors.' END;
BEGIN
    IF wrong IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = wrong;
    END IF;
    INSERT INTO dq.fuzzy_decisions (dq_rule_id, run_id, key_in, other_key, verdict, reason, fingerprint, other_fingerprint)
    VALUES (rule_id, seen.run_id, key_in, other_key, verdict, reason, dq.fuzzy_fingerprint(rule_id, seen.run_id, key_in),
            CASE WHEN seen.index_use IS NULL THEN dq.fuzzy_fingerprint(rule_id, seen.run_id, other_key) END);
    RETURN seen.run_id;
END $$;
COMMENT ON FUNCTION dq.decide_match IS 'Tells later runs that two rows are the same, or not_same, or to forget what was decided. Returns the run whose keys were meant.';
REVOKE ALL ON FUNCTION dq.decide_match FROM PUBLIC;

CREATE OR REPLACE FUNCTION dq.trim_fuzzy_results(older_than interval) RETURNS bigint LANGUAGE sql AS $$
    WITH old AS (SELECT run_id FROM dq.run_log WHERE started_at < now() - older_than),
         groups AS (DELETE FROM dq.fuzzy_groups WHERE run_id IN (TABLE old) RETURNING 1),
         matches AS (DELETE FROM dq.fuzzy_matches WHERE run_id IN (TABLE old) RETURNING 1),
         fingerprints AS (DELETE FROM dq.fuzzy_fingerprints WHERE run_id IN (TABLE old))
    SELECT (SELECT count(*) FROM groups) + (SELECT count(*) FROM matches)
$$;
COMMENT ON FUNCTION dq.trim_fuzzy_results IS 'For the owner of schema dq: deletes old runs'' groups and matches, and returns how many. Statistics and decisions stay.';
