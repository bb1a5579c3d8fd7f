DELETE FROM dq.replay_verdicts WHERE run_id IN (SELECT run_id FROM dq.run_log WHERE etl_job_name = ANY (dq.names_of({{1}})));
-- Most rejects break what they broke before, and a nightly replay would write them all out again.
INSERT INTO dq.replay_verdicts (run_id, dq_reject_id, replay_run_id, dq_rule_id, reason)
SELECT dq_run_id, dq_reject_id, {{2}}, 'DQ_REPLAY', dq_barred FROM pg_temp.sluice_candidates WHERE dq_barred IS NOT NULL
UNION ALL
SELECT dq_run_id, dq_reject_id, {{2}}, dq_verdict.dq_rule_id, NULL
FROM {{3}} JOIN pg_temp.sluice_verdicts dq_verdict ON {{4}}
WHERE dq_verdict.dq_rule_id IS NOT NULL AND (dq_fix IS NOT NULL OR dq_verdict.dq_rule_id <> dq_broke)
