-- Bit 16 of tgtype is UPDATE.
SELECT tgrelid::regclass::text, tgname, tgenabled = 'A', pg_has_role(relowner, 'USAGE')
FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
WHERE tgrelid = ANY ({{1}}) AND NOT tgisinternal AND tgtype & 16 <> 0 AND tgenabled IN ('O', 'A')
ORDER BY 1, 2
