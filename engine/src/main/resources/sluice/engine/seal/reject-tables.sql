SELECT format('%s.%I', relnamespace::regnamespace, relname) FROM pg_class
WHERE oid IN (SELECT dq.reject_table_of(log) FROM dq.run_log log WHERE kind = 'run' AND run_id IN (SELECT dq.runs_to_verify({{1}})))
ORDER BY 1
