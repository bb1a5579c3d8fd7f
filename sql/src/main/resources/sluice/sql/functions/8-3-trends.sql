CREATE OR REPLACE VIEW dq.counted_runs AS
SELECT run_id, etl_job_name, run_date, status, rows_read, rows_passed, rows_rejected, rows_duplicate
FROM dq.run_log run
WHERE kind = 'run' AND status IN ('published', 'held') AND NOT EXISTS (
    SELECT FROM dq.run_log better
    WHERE (better.etl_job_name, better.batch_digest) = (run.etl_job_name, run.batch_digest)
      AND better.batch_id IS NOT DISTINCT FROM run.batch_id AND better.kind = 'run' AND better.status IN ('published', 'held')
      AND (better.status = 'published', better.run_id) > (run.status = 'published', run.run_id));
COMMENT ON VIEW dq.counted_runs IS 'A row per batch: its latest published run, or else its latest held one. The trends count these alone.';

CREATE OR REPLACE VIEW dq.reconciliation AS
SELECT run_id, run.etl_job_name, run_date, status, rows_read, rows_passed, rows_rejected, rows_duplicate, rows_loaded, target_table,
       rows_open, rows_held, rows_superseded, rows_released, rows_dismissed, rows_erased, rows_purged,
       CASE WHEN status = 'published' THEN rows_passed + rows_released + (
           SELECT coalesce(sum(row_count), 0)::bigint FROM dq.reject_changes change
           WHERE change.run_id = run.run_id AND action = 'superseded' AND reason LIKE '%that reject was released.') ELSE 0 END AS rows_delivered,
       repeat_of, EXISTS (SELECT FROM dq.counted_runs counted WHERE counted.run_id = run.run_id) AS is_counted
FROM dq.runs run LEFT JOIN dq.reject_counts USING (run_id) LEFT JOIN dq.loads USING (run_id)
WHERE kind = 'run';
COMMENT ON VIEW dq.reconciliation IS 'A row per run, without replays: read = passed + rejected, and rejected = open + held + superseded + released + dismissed.';
COMMENT ON COLUMN dq.reconciliation.rows_loaded IS 'Warehouse rows that the run itself inserted, updated or deleted. NULL for a job with no load.';
COMMENT ON COLUMN dq.reconciliation.rows_delivered IS 'Rows that reached the DQ-stage, at once or by a replay, be it of an earlier run of the batch.';
COMMENT ON COLUMN dq.reconciliation.is_counted IS 'Whether this run stands for its batch. Add up only these.';

CREATE OR REPLACE VIEW dq.job_trends AS
SELECT etl_job_name, run_date, count(*) AS batches, count(*) FILTER (WHERE status = 'held') AS batches_held,
       sum(rows_read)::bigint AS rows_read, sum(rows_passed)::bigint AS rows_passed,
       sum(rows_rejected)::bigint AS rows_rejected, sum(rows_duplicate)::bigint AS rows_duplicate,
       round(100 * sum(rows_rejected) / nullif(sum(rows_read), 0), 4) AS percent_rejected
FROM dq.counted_runs GROUP BY etl_job_name, run_date;
COMMENT ON VIEW dq.job_trends IS 'A row per job and run_date. Each batch counts once, and replays not at all.';

CREATE OR REPLACE VIEW dq.rule_trends AS
SELECT etl_job_name, dq_rule_id, run_date, nullif(max(rule_version), 0) AS rule_version, count(*) AS batches,
       count(*) FILTER (WHERE outcome IN ('failed', 'warned', 'held')) AS batches_failed,
       sum(rows_read)::bigint AS rows_read, sum(rows_failed)::bigint AS rows_failed, sum(rows_errored)::bigint AS rows_errored,
       round(100 * sum(rows_failed) / nullif(sum(rows_read), 0), 4) AS percent_failed
FROM dq.counted_runs JOIN dq.rule_results USING (run_id) GROUP BY etl_job_name, dq_rule_id, run_date;
COMMENT ON VIEW dq.rule_trends IS 'A row per job, rule and run_date, with the day''s latest version. Each batch counts once, and replays not at all.';

CREATE OR REPLACE VIEW dq.dimension_trends AS
SELECT etl_job_name, dimension, run_date, sum(checks)::bigint AS checks, sum(checks_failed)::bigint AS checks_failed,
       sum(rows_read)::bigint AS rows_read, sum(failures)::bigint AS failures,
       round(100 * sum(failures) / nullif(sum(rows_read), 0), 4) AS failures_per_100_rows
FROM dq.counted_runs run
CROSS JOIN LATERAL (
    SELECT coalesce(dimension, 'none') AS dimension, count(*) AS checks, sum(rows_failed) AS failures,
           count(*) FILTER (WHERE outcome IN ('failed', 'warned', 'held')) AS checks_failed
    FROM dq.rule_results result WHERE result.run_id = run.run_id GROUP BY 1) results
GROUP BY etl_job_name, dimension, run_date;
COMMENT ON VIEW dq.dimension_trends IS 'A row per job, quality dimension and run_date. A check is one rule on one batch, and a failure one row that broke one rule.';

-- Counted from the batch's first run, or running it again each night would keep its rejects young.
CREATE OR REPLACE VIEW dq.reject_ageing AS
SELECT run_id, run.etl_job_name, run_date, rows_open, rows_held, waiting_since, age_days,
       CASE WHEN age_days <= 7 THEN '0 to 7 days' WHEN age_days <= 30 THEN '8 to 30 days'
            WHEN age_days <= 90 THEN '31 to 90 days' ELSE 'over 90 days' END AS age_band
FROM dq.run_log run JOIN dq.reject_counts USING (run_id)
CROSS JOIN LATERAL (SELECT min(finished_at) AS waiting_since FROM dq.runs_of_batch(run) WHERE rows_rejected > 0) first_run
CROSS JOIN LATERAL (SELECT greatest(extract(day FROM now() - waiting_since), 0)::integer AS age_days) age
WHERE rows_open + rows_held > 0;
COMMENT ON VIEW dq.reject_ageing IS 'A row per run that still has open or held rejects, with the time since its batch first had rejects.';
