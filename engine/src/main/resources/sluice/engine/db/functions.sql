-- By name, over all overloads. PostgreSQL's own volatile or unsafe overloads count too: too much only costs speed.
SELECT proname,
       bool_or(provolatile = 'v') AS volatile,
       bool_or(proparallel <> 's') AS serial,
       bool_or(pronamespace <> 'pg_catalog'::regnamespace OR proname IN ('to_date', 'to_timestamp', 'to_number')) AS costly,
       max(CASE WHEN pronamespace <> 'pg_catalog'::regnamespace
                THEN regexp_count(coalesce(pg_get_function_sqlbody(oid), prosrc), '(?<!~)~(?!~)|regexp_|similar|substring', 1, 'i')
                ELSE 0 END) AS patterns
FROM pg_proc
WHERE proname = ANY ({{1}}::name[])
GROUP BY proname
