SELECT format('%s: version %s, %s.', domain_name, version, CASE
    WHEN transaction_id = pg_current_xact_id()::text::bigint THEN (
        SELECT format('%s added, %s removed', count(*) FILTER (WHERE action = 'added'), count(*) FILTER (WHERE action = 'removed'))
        FROM dq.domain_history history WHERE (history.domain_name, history.version) = (latest.domain_name, latest.version))
    ELSE 'unchanged' END)
FROM dq.domain_versions latest WHERE domain_name = {{1}}
