SELECT count(*) FILTER (WHERE sealed), count(*) FILTER (WHERE NOT sealed AND (SELECT dq.before_sealing('run')) @> run_id)
FROM dq.run_log log,
     LATERAL (SELECT EXISTS (SELECT FROM dq.seals WHERE run_id = log.run_id AND subject = 'run' AND NOT blanked) AS sealed) seal
WHERE status IN ('published', 'held') AND run_id IN (SELECT dq.runs_to_verify({{1}}))
