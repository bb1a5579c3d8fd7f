-- Each job has rows of its own in both tables, and runs alone, so two jobs never wait for each other.
DELETE FROM dq.cleansing_cache WHERE (etl_job_name, domain_name) = ({{2}}, {{3}}) AND ({{6}} OR NOT starts_with(fingerprint, {{5}}));

INSERT INTO dq.cleansing_cache
SELECT {{2}}, {{3}}, {{4}}, dq_key, dq_to_cache FROM (
    SELECT dq_key, dq_to_cache FROM {{1}} WHERE dq_to_cache IS NOT NULL AND NOT {{6}}
    EXCEPT
    SELECT source, verdict FROM dq.cleansing_cache WHERE (etl_job_name, domain_name, fingerprint) = ({{2}}, {{3}}, {{4}})) AS fresh;

WITH doubted AS (
    SELECT DISTINCT ON (dq_rows, value) *
    FROM {{1}}, LATERAL (SELECT {{7}} COLLATE "default" AS value) AS source
    WHERE dq_status IN ('suggested', 'new') AND NOT {{6}}
      -- Only what a domain could hold.
      AND octet_length(value) <= 1000 AND btrim(value) <> ''
      AND ({{9}} = 0 OR cardinality(string_to_array(value, '|')) = {{9}} AND value !~ '(^|\|)\s*(\||$)')
    ORDER BY dq_rows DESC, value LIMIT {{8}}
), asked AS (
    SELECT DISTINCT ON (value) * FROM doubted ORDER BY value, dq_rows DESC
), pending AS (
    SELECT suggestion_id, value, suggested FROM dq.value_suggestions
    WHERE (domain_name, etl_job_name, status) = ({{3}}, {{2}}, 'pending') AND value IN (SELECT value FROM asked)
), free AS (
    -- A steward who is answering is not waited for.
    SELECT suggestion_id, value, suggested FROM dq.value_suggestions
    WHERE suggestion_id IN (SELECT suggestion_id FROM pending) AND status = 'pending' FOR UPDATE SKIP LOCKED
), outdated AS (
    -- An ID always means the same question, so that nobody approves what they have not seen.
    DELETE FROM dq.value_suggestions WHERE suggestion_id IN (
        SELECT suggestion_id FROM free JOIN asked USING (value) WHERE suggested IS DISTINCT FROM dq_suggested)
), recounted AS (
    UPDATE dq.value_suggestions known SET (confidence, reason, row_count) = (dq_confidence, dq_reason, dq_rows)
    FROM free JOIN asked USING (value)
    WHERE known.suggestion_id = free.suggestion_id AND free.suggested IS NOT DISTINCT FROM dq_suggested
)
INSERT INTO dq.value_suggestions (domain_name, etl_job_name, value, suggested, confidence, reason, row_count)
SELECT {{3}}, {{2}}, value, dq_suggested, dq_confidence, dq_reason, dq_rows FROM asked
WHERE NOT EXISTS (SELECT FROM pending WHERE pending.value = asked.value AND suggested IS NOT DISTINCT FROM dq_suggested)
ORDER BY dq_rows DESC, value
