SELECT format('rule %I rewrites its updates. Drop the rule', rulename)
FROM pg_rewrite WHERE ev_class = ANY ({{1}}) AND ev_type = '2' AND ev_enabled <> 'D'
UNION ALL
SELECT format('publication %I sends its updates, and it has no replica identity. Set REPLICA IDENTITY FULL', pubname)
FROM pg_class c
JOIN pg_publication ON pubupdate
WHERE c.oid = ANY ({{1}}) AND c.relkind = 'r' AND c.relreplident <> 'f'
  AND pg_get_replica_identity_index(c.oid) IS NULL
  AND EXISTS (SELECT FROM pg_get_publication_tables(pubname::text) WHERE relid = ANY ({{1}}))
