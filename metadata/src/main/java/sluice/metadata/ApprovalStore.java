package sluice.metadata;

import static sluice.metadata.generated.Tables.RUN_APPROVALS;
import static sluice.metadata.generated.Tables.RUN_LOG;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import sluice.metadata.generated.tables.records.RunLogRecord;

/** The approvals of held runs. */
public record ApprovalStore(DSLContext sql) {
    /** What it takes to run a held run's batch again as it was run then. */
    public record HeldRun(
            String job,
            Map<String, String> parameters,
            @Nullable String batchId) {}

    public HeldRun approve(long runId, String reason, @Nullable String person) {
        sql.fetch("SELECT dq.approve_run(?, ?, ?)", runId, reason, person);
        RunLogRecord run = sql.fetchSingle(RUN_LOG, RUN_LOG.RUN_ID.eq(runId));
        Map<String, String> parameters = new HashMap<>();
        Json.objectOf(run.getOverrides())
                .properties()
                .forEach(pair -> parameters.put(pair.getKey(), pair.getValue().asText()));
        parameters.put("run_date", run.getRunDate().toString());
        return new HeldRun(run.getEtlJobName(), parameters, run.getBatchId());
    }

    /** Latest first. An approval lapses once the job publishes, or one empty night's would pass every later one. */
    public List<Approval> pending(String job) {
        return sql.select(
                        RUN_LOG.RUN_ID,
                        RUN_LOG.BATCH_ID,
                        RUN_LOG.BATCH_DIGEST,
                        RUN_LOG.MESSAGE,
                        DSL.coalesce(RUN_APPROVALS.PERSON, RUN_APPROVALS.APPROVED_BY))
                .from(RUN_APPROVALS)
                .join(RUN_LOG)
                .on(RUN_LOG.RUN_ID.eq(RUN_APPROVALS.RUN_ID))
                .where(RUN_LOG.ETL_JOB_NAME.eq(job), RUN_LOG.RUN_ID.gt(RunStore.lastPublished(job)))
                .orderBy(RUN_LOG.RUN_ID.desc())
                .fetch(row -> new Approval(row.value1(), row.value2(), row.value3(), row.value4(), row.value5()));
    }

    public void recordUse(long runId, Approval approval) {
        sql.update(RUN_LOG)
                .set(RUN_LOG.APPROVED_RUN_ID, approval.runId())
                .where(RUN_LOG.RUN_ID.eq(runId))
                .execute();
    }
}
