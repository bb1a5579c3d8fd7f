SELECT coalesce(jsonb_agg(to_jsonb(own) || jsonb_build_object(
    'values', (SELECT jsonb_agg(t ORDER BY value COLLATE "C") FROM dq.etl_dq_domain_value t WHERE t.domain_name = own.domain_name),
    'terms', (SELECT jsonb_agg(t ORDER BY term COLLATE "C") FROM dq.etl_dq_domain_term t WHERE t.domain_name = own.domain_name),
    'refusals', (SELECT jsonb_agg(t ORDER BY value COLLATE "C", is_not COLLATE "C") FROM dq.etl_dq_domain_refusal t WHERE t.domain_name = own.domain_name))
    ORDER BY domain_name COLLATE "C"), '[]')
FROM dq.etl_dq_domain own
WHERE CASE WHEN {{1}}::text[] = '{}' THEN domain_name NOT LIKE 'sluice.%' ELSE domain_name = ANY ({{1}}) END
