INSERT INTO {{1}}
SELECT verdict ->> 'key', (verdict ->> 'rows')::bigint, verdict ->> 'status', verdict ->> 'output', verdict -> 'parts',
       verdict ->> 'suggested', (verdict ->> 'confidence')::real, verdict ->> 'reason',
       CASE WHEN verdict -> 'matched' = 'true' THEN verdict - '{key,rows,matched}'::text[] END
FROM jsonb_array_elements(?::jsonb) AS verdict
