package sluice.metadata;

import static sluice.metadata.generated.tables.Loads.LOADS;
import static sluice.metadata.generated.tables.RunLog.RUN_LOG;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import sluice.metadata.generated.tables.records.LoadsRecord;

/** Remembers what has been loaded into the warehouse. */
public record LoadStore(DSLContext sql) {

    /** Where rows come from and go to. Each end is known in two ways, so that a rename does not make it forget. */
    public record Route(String job, String stage, String target, long targetId, String mode) {}

    /** A row of dq.loads. */
    public record Loaded(
            long delivery, @Nullable String batchId, List<String> hashedColumns, List<String> stageWriters) {}

    public Optional<Loaded> latest(Route route) {
        return latest(route, DSL.noCondition());
    }

    public Optional<Loaded> latestOf(Route route, Batch batch) {
        return latest(
                route, RUN_LOG.BATCH_DIGEST.eq(batch.digest()).and(RUN_LOG.BATCH_ID.isNotDistinctFrom(batch.id())));
    }

    private Optional<Loaded> latest(Route route, Condition condition) {
        return sql.select(LOADS.DELIVERY, RUN_LOG.BATCH_ID, LOADS.HASHED_COLUMNS, LOADS.STAGE_WRITERS)
                .from(LOADS)
                .join(RUN_LOG)
                .on(RUN_LOG.RUN_ID.eq(LOADS.RUN_ID))
                .where(LOADS.ETL_JOB_NAME.eq(route.job()).or(LOADS.STAGE_TABLE.eq(route.stage())))
                .and(into(route))
                .and(LOADS.MODE.eq(route.mode()))
                .and(condition)
                .orderBy(LOADS.RUN_ID.desc())
                .limit(1)
                .fetchOptional(
                        row -> new Loaded(row.value1(), row.value2(), List.of(row.value3()), List.of(row.value4())));
    }

    /** The runs of the latest batch in the target, if no other has been loaded since that batch first was. Else none. */
    public List<Long> unopposed(Route route) {
        return sql.fetch("""
        WITH loaded AS (SELECT run_id, coalesce(first_run_id, run_id) AS first FROM dq.loads JOIN dq.run_log USING (run_id) WHERE {0})
        SELECT run_id FROM loaded own WHERE first = (SELECT first FROM loaded ORDER BY run_id DESC LIMIT 1)
          AND NOT EXISTS (SELECT FROM loaded WHERE run_id > own.first AND first <> own.first)""", into(route)).getValues(0, Long.class);
    }

    /** The runs, from one on, whose open rejects each load has looked for by this key ever since their batch first came. */
    public List<Long> watchedSince(Route route, List<String> key, long oldestRun) {
        Field<Long> first = DSL.coalesce(RUN_LOG.FIRST_RUN_ID, RUN_LOG.RUN_ID);
        Map<Long, Long> firstRuns = new HashMap<>();
        long from = 0;
        for (var row : sql.select(LOADS, first)
                .from(LOADS)
                .join(RUN_LOG)
                .on(RUN_LOG.RUN_ID.eq(LOADS.RUN_ID))
                .where(into(route))
                .orderBy(LOADS.RUN_ID.desc())) {
            LoadsRecord load = row.value1();
            if (!load.getEtlJobName().equals(route.job())
                    || load.getBarredFrom() == null
                    || !key.equals(List.of(load.getKeyColumns()))) {
                firstRuns.values().removeIf(firstRun -> firstRun <= load.getRunId());
                break;
            }
            from = Math.max(from, load.getBarredFrom());
            if (load.getRunId() >= Math.max(from, oldestRun)) {
                firstRuns.put(load.getRunId(), row.value2());
            }
        }
        return List.copyOf(firstRuns.keySet());
    }

    /** The latest run that loaded the target, whichever job it was of, or zero. */
    public long latestRunInto(Route route) {
        return sql.fetchValue(
                DSL.select(DSL.coalesce(DSL.max(LOADS.RUN_ID), 0L)).from(LOADS).where(into(route)));
    }

    public void recordWatch(long runId, List<String> key, long fromRun) {
        sql.update(LOADS)
                .set(LOADS.KEY_COLUMNS, key.toArray(String[]::new))
                .set(LOADS.BARRED_FROM, fromRun)
                .where(LOADS.RUN_ID.eq(runId))
                .execute();
    }

    /** For runs from before the job had its load: their batch's delivery begins with the rows that a replay releases. */
    public void recordAsBegun(List<Long> runs, Route route, List<String> columns) {
        Set<Long> known = sql.selectFrom(LOADS).where(LOADS.RUN_ID.in(runs)).fetchSet(LOADS.RUN_ID);
        runs.stream()
                .filter(run -> !known.contains(run))
                .forEach(run -> record(run, route, new Loaded(run, null, columns, List.of())));
    }

    public List<List<String>> hashedColumnsOf(List<Long> runs) {
        return sql.selectDistinct(LOADS.HASHED_COLUMNS)
                .from(LOADS)
                .where(LOADS.RUN_ID.in(runs))
                .fetch(row -> List.of(row.value1()));
    }

    private static Condition into(Route route) {
        return LOADS.TARGET_TABLE.eq(route.target()).or(LOADS.TARGET_ID.eq(route.targetId()));
    }

    public void record(long runId, Route route, Loaded loaded) {
        sql.insertInto(LOADS)
                .set(LOADS.RUN_ID, runId)
                .set(LOADS.ETL_JOB_NAME, route.job())
                .set(LOADS.STAGE_TABLE, route.stage())
                .set(LOADS.TARGET_TABLE, route.target())
                .set(LOADS.TARGET_ID, route.targetId())
                .set(LOADS.MODE, route.mode())
                .set(LOADS.DELIVERY, loaded.delivery())
                .set(LOADS.HASHED_COLUMNS, loaded.hashedColumns().toArray(String[]::new))
                .set(LOADS.STAGE_WRITERS, loaded.stageWriters().toArray(String[]::new))
                .execute();
    }

    public void recordCount(long runId, long rows) {
        sql.update(RUN_LOG)
                .set(RUN_LOG.ROWS_LOADED, rows)
                .where(RUN_LOG.RUN_ID.eq(runId))
                .execute();
    }
}
