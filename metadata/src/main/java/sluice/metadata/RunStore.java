package sluice.metadata;

import static sluice.metadata.generated.tables.EtlRtDailyJobs.ETL_RT_DAILY_JOBS;
import static sluice.metadata.generated.tables.RunLog.RUN_LOG;
import static sluice.metadata.generated.tables.Runs.RUNS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import sluice.metadata.generated.tables.records.RuleResultsRecord;
import sluice.metadata.generated.tables.records.RunOutputsRecord;

/** Records runs and what their rules found. */
public record RunStore(DSLContext sql) {
    private static final Field<OffsetDateTime> NOW = DSL.field("clock_timestamp()", OffsetDateTime.class);
    private static final Condition NO_REPLAY = RUN_LOG.KIND.eq(DSL.inline("run"));
    private static final String RUNNING = RunStatus.RUNNING.label();

    /** A run that has open rejects, and whether they are in the table that was asked about. */
    public record OpenRejects(long runId, long rows, boolean inThisTable) {}

    /** @param transactionId the transaction doing the work, whose fate tells a live run from a killed one */
    public long start(Job job, boolean replay, LocalDate runDate, Map<String, String> overrides, long transactionId) {
        ObjectNode given = Json.object();
        overrides.forEach(given::put);
        long runId = sql.insertInto(RUN_LOG)
                .set(RUN_LOG.ETL_JOB_NAME, job.name())
                .set(RUN_LOG.JOB_VERSION, job.version())
                .set(RUN_LOG.KIND, replay ? "replay" : "run")
                .set(RUN_LOG.RUN_DATE, runDate)
                .set(
                        RUN_LOG.PARAMETERS,
                        Json.stored(job.parameters().<ObjectNode>deepCopy().setAll(given)))
                .set(RUN_LOG.OVERRIDES, Json.stored(given))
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
                .where(isOf(job), RUN_LOG.BATCH_DIGEST.eq(batch.digest()))
                .and(RUN_LOG.BATCH_ID.isNotDistinctFrom(batch.id()))
                .orderBy(RUN_LOG.RUN_ID)
                .fetch(RUN_LOG.RUN_ID);
    }

    /** The job's latest published run and the held ones after it, where they have this batch name. */
    public List<Long> sinceLastPublished(String job, @Nullable String batchId) {
        return sql.select(RUN_LOG.RUN_ID)
                .from(RUN_LOG)
                .where(isOf(job), RUN_LOG.RUN_ID.ge(lastPublished(job)), RUN_LOG.BATCH_DIGEST.isNotNull())
                .and(RUN_LOG.BATCH_ID.isNotDistinctFrom(batchId))
                .fetch(RUN_LOG.RUN_ID);
    }

    /** Zero if the job has never published. */
    public long lastPublishedId(String job) {
        return sql.fetchValue(lastPublished(job));
    }

    private static Condition isOf(String job) {
        return DSL.condition("{0} = ANY (dq.names_of({1}))", RUN_LOG.ETL_JOB_NAME, DSL.val(job));
    }

    /** The rows that the job's latest published run put in the DQ-stage. */
    public long rowsLastPublished(String job) {
        return sql.fetchOptionalValue(
                        DSL.select(RUN_LOG.ROWS_PASSED).from(RUN_LOG).where(RUN_LOG.RUN_ID.eq(lastPublished(job))))
                .orElse(0L);
    }

    public List<String> rejectWriters(List<Long> runs) {
        return sql
                .selectFrom(RUN_LOG)
                .where(RUN_LOG.RUN_ID.in(runs), RUN_LOG.REJECT_WRITERS.isNotNull())
                .fetch(RUN_LOG.REJECT_WRITERS)
                .stream()
                .flatMap(Stream::of)
                .toList();
    }

    public void recordRejectWriters(long runId, List<String> writers) {
        sql.update(RUN_LOG)
                .set(RUN_LOG.REJECT_WRITERS, writers.toArray(String[]::new))
                .where(RUN_LOG.RUN_ID.eq(runId))
                .execute();
    }

    static Field<Long> lastPublished(String job) {
        return DSL.field(DSL.select(DSL.coalesce(DSL.max(RUN_LOG.RUN_ID), 0L))
                .from(RUN_LOG)
                .where(isOf(job), RUN_LOG.STATUS.eq(DSL.inline(RunStatus.PUBLISHED.label())), NO_REPLAY));
    }

    /** Records that a run goes on from earlier ones. Returns those, and their own forerunners, that have a reject standing. */
    public List<Long> continueFrom(long runId, Set<Long> earlier) {
        Field<Long> first = DSL.coalesce(RUN_LOG.FIRST_RUN_ID, RUN_LOG.RUN_ID);
        List<Long> firsts = sql.selectDistinct(first)
                .from(RUN_LOG)
                .where(RUN_LOG.RUN_ID.in(earlier))
                .fetch(first);
        sql.update(RUN_LOG)
                .set(RUN_LOG.FIRST_RUN_ID, Collections.min(firsts))
                .where(RUN_LOG.RUN_ID.eq(runId))
                .execute();
        return sql.select(RUN_LOG.RUN_ID)
                .from(RUN_LOG)
                .where(RUN_LOG.RUN_ID.in(firsts).or(RUN_LOG.FIRST_RUN_ID.in(firsts)))
                .and(
                        "rows_rejected > (SELECT rows_superseded FROM dq.reject_counts counts WHERE counts.run_id = {0})",
                        RUN_LOG.RUN_ID)
                .fetch(RUN_LOG.RUN_ID);
    }

    /** Latest first. Rejects whose table has been dropped are left out. */
    public List<OpenRejects> openRejects(String job, String rejectTable) {
        return sql.fetch("""
            SELECT run_id, rows_open, place = to_regclass(?)
            FROM dq.reject_counts counts JOIN dq.run_log run USING (run_id), dq.reject_table_of(run) AS place
            WHERE counts.etl_job_name = ANY (dq.names_of(?)) AND rows_open > 0 AND place IS NOT NULL ORDER BY run_id DESC""", rejectTable, job)
                .map(row -> new OpenRejects(
                        row.get(0, Long.class), row.get(1, Long.class), Boolean.TRUE.equals(row.get(2))));
    }

    public void recordBatch(long runId, Batch batch, @Nullable Long repeatOf) {
        sql.update(RUN_LOG)
                .set(RUN_LOG.BATCH_ID, batch.id())
                .set(RUN_LOG.BATCH_DIGEST, batch.digest())
                .set(RUN_LOG.SOURCE_COLUMNS, Json.stored(batch.columns()))
                .set(RUN_LOG.REPEAT_OF, repeatOf)
                .where(RUN_LOG.RUN_ID.eq(runId))
                .execute();
    }

    public void recordCounts(long runId, RowCounts counts, String stage, String rejectTable) {
        sql.update(RUN_LOG)
                .set(RUN_LOG.ROWS_READ, counts.read())
                .set(RUN_LOG.ROWS_PASSED, counts.passed())
                .set(RUN_LOG.ROWS_REJECTED, counts.rejected())
                .set(RUN_LOG.ROWS_DUPLICATE, counts.duplicate())
                .set(RUN_LOG.STAGE_TABLE_NAME, stage)
                .set(RUN_LOG.REJECT_TABLE_NAME, rejectTable)
                // jOOQ has no type for regclass.
                .set(Map.of(DSL.field(DSL.name("reject_table")), DSL.field("to_regclass({0})", DSL.val(rejectTable))))
                .where(RUN_LOG.RUN_ID.eq(runId))
                .execute();
    }

    public void recordOutput(long runId, String ruleId, String table, long rows) {
        sql.executeInsert(new RunOutputsRecord(runId, ruleId, table, rows));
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
                .where(RUNS.ETL_JOB_NAME.eq(job), RUNS.KIND.eq("run"))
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
                .and(NO_REPLAY)
                .execute();
    }
}
