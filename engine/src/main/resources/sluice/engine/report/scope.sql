WITH covered AS (SELECT * FROM dq.runs WHERE {{1}}),
     counted AS (SELECT * FROM covered WHERE {{2}} OR run_id IN (SELECT run_id FROM dq.counted_runs))
