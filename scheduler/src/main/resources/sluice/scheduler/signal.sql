-- Found by its transaction, since behind a pooler a run has no backend of its own.
SELECT pg_cancel_backend(pid)
FROM pg_stat_activity JOIN dq.run_log ON backend_xid = xid(transaction_id::text::xid8)
WHERE run_id = {{1}}
