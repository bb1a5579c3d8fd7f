SELECT seal.reject_table_name, run_id, '', 'was dropped with the run''s rejects'
FROM dq.seals seal JOIN dq.run_log log USING (run_id)
WHERE seal.reject_table_name IS NOT NULL AND run_id IN (SELECT dq.runs_to_verify({{1}})) AND dq.reject_table_of(log) IS NULL
  AND rows_rejected > (SELECT coalesce(sum(row_count), 0) FROM dq.reject_changes WHERE run_id = log.run_id AND action = 'purged')
ORDER BY run_id
