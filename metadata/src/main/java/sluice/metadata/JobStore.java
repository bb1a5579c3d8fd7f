package sluice.metadata;

import static sluice.metadata.generated.tables.EtlRtDailyJobs.ETL_RT_DAILY_JOBS;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import sluice.metadata.generated.tables.records.EtlRtDailyJobsRecord;

/** The jobs of dq.etl_rt_daily_jobs. */
public record JobStore(DSLContext sql) {

    public Optional<Job> find(String name) {
        return sql.fetchOptional(ETL_RT_DAILY_JOBS, ETL_RT_DAILY_JOBS.ETL_JOB_NAME.eq(name))
                .map(JobStore::job);
    }

    public List<Job> all() {
        return sql.selectFrom(ETL_RT_DAILY_JOBS)
                .orderBy(ETL_RT_DAILY_JOBS.ETL_JOB_NAME)
                .fetch(JobStore::job);
    }

    /** Returns the names of the jobs that changed. */
    public List<String> setPaused(List<String> names, boolean paused) {
        return sql.update(ETL_RT_DAILY_JOBS)
                .set(ETL_RT_DAILY_JOBS.IS_PAUSED, paused)
                .where(ETL_RT_DAILY_JOBS.ETL_JOB_NAME.in(names), ETL_RT_DAILY_JOBS.IS_PAUSED.ne(paused))
                .returningResult(ETL_RT_DAILY_JOBS.ETL_JOB_NAME)
                .fetch(ETL_RT_DAILY_JOBS.ETL_JOB_NAME);
    }

    private static Job job(EtlRtDailyJobsRecord row) {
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
                row.getReplayAfterRun());
    }
}
