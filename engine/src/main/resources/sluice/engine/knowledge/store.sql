INSERT INTO dq.etl_dq_domain AS known
SELECT wanted.* FROM pg_temp.sluice_domains, jsonb_populate_record(NULL::dq.etl_dq_domain, given) wanted
EXCEPT TABLE dq.etl_dq_domain
ON CONFLICT (domain_name) DO UPDATE
SET (description, valid_if, reference_query, output_format, correct_at, suggest_at, parts)
  = (excluded.description, excluded.valid_if, excluded.reference_query, excluded.output_format, excluded.correct_at, excluded.suggest_at, excluded.parts);

CREATE TEMP TABLE sluice_entries ON COMMIT DROP AS
SELECT given ->> 'domain_name' AS domain_name, list, entry.*
FROM pg_temp.sluice_domains, unnest('{values,terms,refusals}'::text[]) list,
     jsonb_to_recordset(nullif(given -> list, 'null')) entry (value text, corrected_to text, is_invalid boolean, term text, replacement text, is_not text);
ANALYZE pg_temp.sluice_entries;

DELETE FROM dq.etl_dq_domain_value known
WHERE {{1}} AND domain_name IN (SELECT given ->> 'domain_name' FROM pg_temp.sluice_domains)
  AND NOT EXISTS (SELECT FROM pg_temp.sluice_entries WHERE (domain_name, list, value) = (known.domain_name, 'values', known.value));
DELETE FROM dq.etl_dq_domain_term known
WHERE {{1}} AND domain_name IN (SELECT given ->> 'domain_name' FROM pg_temp.sluice_domains)
  AND NOT EXISTS (SELECT FROM pg_temp.sluice_entries WHERE (domain_name, term) = (known.domain_name, known.term));
DELETE FROM dq.etl_dq_domain_refusal known
WHERE {{1}} AND domain_name IN (SELECT given ->> 'domain_name' FROM pg_temp.sluice_domains)
  AND NOT EXISTS (SELECT FROM pg_temp.sluice_entries WHERE (domain_name, value, is_not) = (known.domain_name, known.value, known.is_not));

INSERT INTO dq.etl_dq_domain_value AS known
SELECT domain_name, value, corrected_to, coalesce(is_invalid, false) FROM pg_temp.sluice_entries WHERE list = 'values'
ON CONFLICT (domain_name, value) DO UPDATE SET (corrected_to, is_invalid) = (excluded.corrected_to, excluded.is_invalid)
WHERE known IS DISTINCT FROM excluded;
INSERT INTO dq.etl_dq_domain_term AS known
SELECT domain_name, term, replacement FROM pg_temp.sluice_entries WHERE list = 'terms'
ON CONFLICT (domain_name, term) DO UPDATE SET replacement = excluded.replacement WHERE known IS DISTINCT FROM excluded;
INSERT INTO dq.etl_dq_domain_refusal
SELECT domain_name, value, is_not FROM pg_temp.sluice_entries WHERE list = 'refusals' ON CONFLICT DO NOTHING
