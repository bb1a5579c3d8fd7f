SELECT coalesce(array_agg(attname::text) FILTER (WHERE attnotnull OR typnotnull), '{}') AS required,
       coalesce(array_agg(attname::text) FILTER (WHERE atthasdef OR attidentity <> '' OR typdefault IS NOT NULL), '{}') AS defaulted,
       coalesce(array_agg(attname::text) FILTER (WHERE attgenerated <> ''), '{}') AS computed
FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
WHERE attrelid = {{1}} AND attnum > 0 AND NOT attisdropped
