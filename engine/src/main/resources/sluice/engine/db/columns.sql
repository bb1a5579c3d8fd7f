WITH RECURSIVE typed AS (
    SELECT attnum, attname, atttypid, atttypmod, attcollation, atttypid AS base
    FROM pg_attribute WHERE attrelid = {{1}} AND attnum > 0 AND NOT attisdropped
    UNION ALL
    SELECT attnum, attname, atttypid, atttypmod, attcollation, typbasetype
    FROM typed JOIN pg_type ON oid = base WHERE typtype = 'd'
)
SELECT attname, format_type(atttypid, atttypmod) AS type, format_type(base, -1) AS base_type,
       CASE WHEN typcategory = 'S' THEN 'TEXT'
            WHEN base = ANY ('{int2,int4,int8}'::regtype[]) THEN 'INTEGER'
            WHEN base = ANY ('{numeric,float4,float8}'::regtype[]) THEN 'DECIMAL'
            WHEN base = 'date'::regtype THEN 'DATE'
            WHEN base = ANY ('{timestamp,timestamptz}'::regtype[]) THEN 'TIMESTAMP'
            WHEN typtype = 'e' THEN 'ENUM'
            WHEN base = ANY ('{bool,uuid,bytea,time,timetz,interval,jsonb,inet,macaddr}'::regtype[]) THEN 'COMPARABLE'
            ELSE 'OPAQUE' END AS family,
       CASE WHEN attcollation <> typcollation THEN attcollation::regcollation::text END AS collation_name,
       base = ANY ('{text,varchar,int2,int4,int8,date,timestamp,timestamptz,time,bool,uuid,bytea}'::regtype[])
           AND coalesce(collisdeterministic, true) AS exact
FROM typed JOIN pg_type ON pg_type.oid = base AND typtype <> 'd'
LEFT JOIN pg_collation ON pg_collation.oid = attcollation
ORDER BY attnum
