-- One statement, so that the version is that of the content. A domain's own values come before its reference's.
SELECT kind, first, coalesce(second, '') FROM (
    SELECT 0, 'version', version::text, NULL FROM dq.domain_versions WHERE domain_name = {{1}}
    UNION ALL
    SELECT 1, CASE WHEN is_invalid THEN 'invalid' ELSE 'value' END, value, corrected_to FROM dq.etl_dq_domain_value WHERE domain_name = {{1}}
    UNION ALL
    SELECT 2, 'term', term, replacement FROM dq.etl_dq_domain_term WHERE domain_name = {{1}}
    UNION ALL
    SELECT 3, 'refusal', value, is_not FROM dq.etl_dq_domain_refusal WHERE domain_name = {{1}}
    UNION ALL
    SELECT DISTINCT 4, 'value', value, corrected_to FROM ({{2}}) AS reference (value, corrected_to)
    WHERE btrim(value) <> '' AND NOT EXISTS (
        SELECT FROM dq.etl_dq_domain_value own WHERE own.domain_name = {{1}} AND own.value = reference.value)
) AS knowledge (place, kind, first, second)
ORDER BY place, first COLLATE "C", second COLLATE "C"
