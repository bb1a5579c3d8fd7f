package sluice.metadata;

import static sluice.metadata.generated.tables.Loads.LOADS;
import static sluice.metadata.generated.tables.RunLog.RUN_LOG;

import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Remembers what has been loaded into the warehouse. */
public record LoadStore(DSLContext sql) {

    /** A row of dq.loads. */
    public record Loaded(
            long runId,
            String mode,
            long delivery,
            @Nullable String batchId,
            List<String> stageWriters) {}

    public Optional<Loaded> latest(String job, String target) {
        return latest(job, target, DSL.noCondition());
    }

    public Optional<Loaded> latestOf(String job, String target, Batch batch) {
        return latest(
                job,
                target,
                RUN_LOG.BATCH_DIGEST.eq(batch.digest()).and(RUN_LOG.BATCH_ID.isNotDistinctFrom(batch.id())));
    }

    private Optional<Loaded> latest(String job, String target, Condition condition) {
        return sql.select(LOADS.RUN_ID, LOADS.MODE, LOADS.DELIVERY, RUN_LOG.BATCH_ID, LOADS.STAGE_WRITERS)
                .from(LOADS)
                .join(RUN_LOG)
                .on(RUN_LOG.RUN_ID.eq(LOADS.RUN_ID))
                .where(RUN_LOG.ETL_JOB_NAME.eq(job), LOADS.TARGET_TABLE.eq(target), condition)
                .orderBy(RUN_LOG.RUN_ID.desc())
                .limit(1)
                .fetchOptional(row ->
                        new Loaded(row.value1(), row.value2(), row.value3(), row.value4(), List.of(row.value5())));
    }

    public void record(long runId, String target, String mode, long delivery, List<String> stageWriters) {
        sql.insertInto(LOADS)
                .set(LOADS.RUN_ID, runId)
                .set(LOADS.TARGET_TABLE, target)
                .set(LOADS.MODE, mode)
                .set(LOADS.DELIVERY, delivery)
                .set(LOADS.STAGE_WRITERS, stageWriters.toArray(String[]::new))
                .execute();
    }

    public void recordCount(long runId, long rows) {
        sql.update(RUN_LOG)
                .set(RUN_LOG.ROWS_LOADED, rows)
                .where(RUN_LOG.RUN_ID.eq(runId))
                .execute();
    }
}
