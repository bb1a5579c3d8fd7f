package sluice.metadata;

import static sluice.metadata.generated.tables.EtlRtDailyJobs.ETL_RT_DAILY_JOBS;
import static sluice.metadata.generated.tables.RunLog.RUN_LOG;
import static sluice.metadata.generated.tables.Runs.RUNS;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import sluice.metadata.generated.tables.records.RuleResultsRecord;

/** Records runs and what their rules found. */
public record RunStore(DSLContext sql) {
    private static final Field<OffsetDateTime> NOW = DSL.field("clock_timestamp()", OffsetDateTime.class);
    private static final String RUNNING = RunStatus.RUNNING.label();

    /** @param transactionId the transaction doing the work, whose fate tells a live run from a killed one */
    public long start(String job, LocalDate runDate, JsonNode parameters, long transactionId) {
        long runId = sql.insertInto(RUN_LOG)
                .set(RUN_LOG.ETL_JOB_NAME, job)
                .set(RUN_LOG.RUN_DATE, runDate)
                .set(RUN_LOG.PARAMETERS, Json.stored(parameters))
                .set(RUN_LOG.TRANSACTION_ID, transactionId)
                .returningResult(RUN_LOG.RUN_ID)
                .fetchSingle()
                .value1();
        showOnJob(runId);
        return runId;
    }

    /** Makes lasting what dq.runs already shows: that runs whose transaction is gone have failed. */
    public void closeDeadRuns() {
        sql.select(RUNS.RUN_ID, RUNS.MESSAGE)
                .from(RUNS)
                .join(RUN_LOG)
                .on(RUN_LOG.RUN_ID.eq(RUNS.RUN_ID))
                .where(RUN_LOG.STATUS.eq(DSL.inline(RUNNING)), RUNS.STATUS.ne(RUNNING))
                // In one order, so that two processes that close the same runs cannot deadlock.
                .orderBy(RUNS.RUN_ID)
                .fetch()
                .forEach(dead -> finish(dead.value1(), RunStatus.FAILED, dead.value2()));
    }

    /** The job's earlier runs of this batch that reached a verdict, oldest first. */
    public List<Long> runsOf(String job, Batch batch) {
        return sql.select(RUN_LOG.RUN_ID)
                .from(RUN_LOG)
                .where(RUN_LOG.ETL_JOB_NAME.eq(job), RUN_LOG.BATCH_DIGEST.eq(batch.digest()))
                .and(RUN_LOG.BATCH_ID.isNotDistinctFrom(batch.id()))
                .orderBy(RUN_LOG.RUN_ID)
                .fetch(RUN_LOG.RUN_ID);
    }

    /** The job's latest published run and the held ones after it, where they have this batch name. */
    public List<Long> sinceLastPublished(String job, @Nullable String batchId) {
        Condition ofJob = RUN_LOG.ETL_JOB_NAME.eq(job);
        long published = sql.fetchValue(DSL.select(DSL.coalesce(DSL.max(RUN_LOG.RUN_ID), 0L))
                .from(RUN_LOG)
                .where(ofJob, RUN_LOG.STATUS.eq(RunStatus.PUBLISHED.label())));
        return sql.select(RUN_LOG.RUN_ID)
                .from(RUN_LOG)
                .where(ofJob, RUN_LOG.RUN_ID.ge(published), RUN_LOG.BATCH_DIGEST.isNotNull())
                .and(RUN_LOG.BATCH_ID.isNotDistinctFrom(batchId))
                .fetch(RUN_LOG.RUN_ID);
    }

    public void recordBatch(long runId, Batch batch, @Nullable Long repeatOf, RowCounts counts) {
        sql.update(RUN_LOG)
                .set(RUN_LOG.BATCH_ID, batch.id())
                .set(RUN_LOG.BATCH_DIGEST, batch.digest())
                .set(RUN_LOG.SOURCE_COLUMNS, Json.stored(batch.columns()))
                .set(RUN_LOG.REPEAT_OF, repeatOf)
                .set(RUN_LOG.ROWS_READ, counts.read())
                .set(RUN_LOG.ROWS_PASSED, counts.passed())
                .set(RUN_LOG.ROWS_REJECTED, counts.rejected())
                .set(RUN_LOG.ROWS_DUPLICATE, counts.duplicate())
                .where(RUN_LOG.RUN_ID.eq(runId))
                .execute();
    }

    public void recordTables(long runId, String stage, String rejects) {
        sql.execute(
                "UPDATE dq.run_log SET stage_table_name = {0}, reject_table = {1}::regclass, reject_table_name = {1} WHERE run_id = {2}",
                DSL.val(stage), DSL.val(rejects), DSL.val(runId));
    }

    public void recordResults(long runId, List<RuleResult> results) {
        sql.batchInsert(results.stream()
                        .map(result -> new RuleResultsRecord(
                                runId,
                                result.rule().id(),
                                result.rule().version(),
                                result.rule().severity().label(),
                                result.outcome().label(),
                                result.rowsFailed(),
                                result.rowsErrored(),
                                result.message(),
                                Json.stored(result.observed()),
                                result.dimension(),
                                result.sql(),
                                result.columns().toArray(String[]::new)))
                        .toList())
                .execute();
    }

    public void fail(long runId, String message) {
        finish(runId, RunStatus.FAILED, message);
        // Between a run's rollback and this, another process may have taken it for a killed one.
        sql.update(RUN_LOG)
                .set(RUN_LOG.MESSAGE, message)
                .where(RUN_LOG.RUN_ID.eq(runId), RUN_LOG.STATUS.eq(RunStatus.FAILED.label()))
                .execute();
    }

    /** Leaves alone a run that has an outcome, such as one whose commit got through as its connection broke. */
    public void finish(long runId, RunStatus status, @Nullable String message) {
        sql.update(RUN_LOG)
                .set(RUN_LOG.STATUS, status.label())
                .set(RUN_LOG.MESSAGE, message)
                .set(RUN_LOG.FINISHED_AT, NOW)
                .where(RUN_LOG.RUN_ID.eq(runId), RUN_LOG.STATUS.eq(RUNNING))
                .execute();
        showOnJob(runId);
    }

    public Optional<RunStatus> latestStatus(String job) {
        return sql.select(RUNS.STATUS)
                .from(RUNS)
                .where(RUNS.ETL_JOB_NAME.eq(job))
                .orderBy(RUNS.RUN_ID.desc())
                .limit(1)
                .fetchOptional(row -> Label.parse(RunStatus.class, row.value1()));
    }

    public long lastId() {
        return sql.fetchValue(
                DSL.select(DSL.coalesce(DSL.max(RUN_LOG.RUN_ID), 0L)).from(RUN_LOG));
    }

    public RunStatus status(long runId) {
        return Label.parse(RunStatus.class, sql.fetchValue(RUNS.STATUS, RUNS.RUN_ID.eq(runId)));
    }

    private void showOnJob(long runId) {
        sql.update(ETL_RT_DAILY_JOBS)
                .set(ETL_RT_DAILY_JOBS.LAST_RUN_ID, RUN_LOG.RUN_ID)
                .set(ETL_RT_DAILY_JOBS.LAST_STATUS, RUN_LOG.STATUS)
                .set(ETL_RT_DAILY_JOBS.LAST_STARTED_AT, RUN_LOG.STARTED_AT)
                .set(ETL_RT_DAILY_JOBS.LAST_FINISHED_AT, RUN_LOG.FINISHED_AT)
                .from(RUN_LOG)
                .where(RUN_LOG.RUN_ID.eq(runId), RUN_LOG.ETL_JOB_NAME.eq(ETL_RT_DAILY_JOBS.ETL_JOB_NAME))
                .and(DSL.coalesce(ETL_RT_DAILY_JOBS.LAST_RUN_ID, 0L).le(runId))
                .execute();
    }
}
