package sluice.metadata;

import static sluice.metadata.generated.tables.EtlRtDailyJobs.ETL_RT_DAILY_JOBS;
import static sluice.metadata.generated.tables.JobHistory.JOB_HISTORY;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import sluice.metadata.generated.tables.records.EtlRtDailyJobsRecord;

/** The jobs of dq.etl_rt_daily_jobs. */
public record JobStore(DSLContext sql) {

    public Optional<Job> find(String name) {
        return where(ETL_RT_DAILY_JOBS.ETL_JOB_NAME.eq(name)).stream().findFirst();
    }

    public List<Job> all() {
        return where(DSL.noCondition());
    }

    /** The job's sensitive columns that neither its stage nor its reject table has. */
    public List<String> unknownSensitiveColumns(String job) {
        return List.of(sql.fetchValue(DSL.field("dq.unknown_sensitive_columns({0})", String[].class, DSL.val(job))));
    }

    /** One statement reads a job and its version, so an edit cannot come between them. */
    private List<Job> where(Condition condition) {
        Field<Integer> version = DSL.field(DSL.select(DSL.coalesce(DSL.max(JOB_HISTORY.JOB_VERSION), 0))
                .from(JOB_HISTORY)
                .where(JOB_HISTORY.ETL_JOB_NAME.eq(ETL_RT_DAILY_JOBS.ETL_JOB_NAME)));
        Field<String[]> sensitive = DSL.field("dq.sensitive_columns(etl_job_name)", String[].class);
        return sql.select(ETL_RT_DAILY_JOBS.fields())
                .select(version, sensitive)
                .from(ETL_RT_DAILY_JOBS)
                .where(condition)
                .orderBy(ETL_RT_DAILY_JOBS.ETL_JOB_NAME)
                .fetch(row -> job(row.into(ETL_RT_DAILY_JOBS), row.get(version), List.of(row.get(sensitive))));
    }

    /** Returns the names of the jobs that changed. */
    public List<String> setPaused(List<String> names, boolean paused) {
        return sql.update(ETL_RT_DAILY_JOBS)
                .set(ETL_RT_DAILY_JOBS.IS_PAUSED, paused)
                .where(ETL_RT_DAILY_JOBS.ETL_JOB_NAME.in(names), ETL_RT_DAILY_JOBS.IS_PAUSED.ne(paused))
                .returningResult(ETL_RT_DAILY_JOBS.ETL_JOB_NAME)
                .fetch(ETL_RT_DAILY_JOBS.ETL_JOB_NAME);
    }

    private static Job job(EtlRtDailyJobsRecord row, int version, List<String> sensitiveColumns) {
        return new Job(
                row.getEtlJobName(),
                row.getStageTableName(),
                row.getAppGroupName(),
                row.getIsActive(),
                row.getDqStageTableName(),
                row.getRejectTableName(),
                Json.objectOf(row.getJobParams()),
                row.getMaxRejectPercent(),
                row.getAllowEmpty(),
                row.getFlagStage(),
                row.getTimeZone(),
                Stream.ofNullable(row.getDependsOn())
                        .flatMap(Stream::of)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList(),
                Json.objectOf(row.getLoadParams()),
                row.getCronExpression(),
                row.getTimeout() == null ? null : row.getTimeout().toDuration(),
                row.getReplayAfterRun(),
                version,
                sensitiveColumns,
                row.getStageQuery(),
                row.getSourceFile(),
                Json.objectOf(row.getSourceOptions()));
    }
}
