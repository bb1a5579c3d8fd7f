WITH RECURSIVE family AS (
    SELECT to_regclass({{1}})::oid AS member
    UNION
    SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = member
)
SELECT c.oid, n.nspname, c.relname,
       (SELECT bool_and(relkind IN ('r', 'p')) FROM family JOIN pg_class ON oid = member) AS stored,
       c.relkind IN ('r', 'p', 'v', 'm', 'f') AS readable,
       ARRAY(SELECT member::bigint FROM family) AS family,
       pg_has_role(c.relowner, 'USAGE') AS owned,
       has_table_privilege(c.oid, 'UPDATE, DELETE, TRUNCATE') AS lockable,
       row_security_active(c.oid) AS filtered,
       c.reltuples >= 0 AS analyzed
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.oid = to_regclass({{1}})
