package sluice.metadata;

import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;

/** The figures behind /metrics, as rows by column name. A figure that does not exist yet is null. */
public record MetricStore(DSLContext sql) {

    public static MetricStore beside(Metadata metadata) {
        return new MetricStore(metadata.runs().sql());
    }

    /** Two index probes a job, however long its history. */
    public List<Map<String, Object>> jobs() {
        return sql.fetch("""
                SELECT etl_job_name, job.app_group_name, status.last_status,
                       status.is_overdue::int AS overdue,
                       (status.schedule_error IS NOT NULL)::int AS schedule_error,
                       extract(epoch FROM status.next_fire_at) AS next_fire_timestamp_seconds,
                       extract(epoch FROM success.finished_at) AS last_success_timestamp_seconds,
                       extract(epoch FROM latest.finished_at - latest.started_at) AS last_duration_seconds,
                       latest.rows_read, latest.rows_passed, latest.rows_rejected, latest.rows_duplicate, latest.rows_loaded
                FROM dq.etl_rt_daily_jobs job
                LEFT JOIN dq.job_status status USING (etl_job_name)
                LEFT JOIN LATERAL (
                    SELECT started_at, finished_at, rows_read, rows_passed, rows_rejected, rows_duplicate, rows_loaded
                    FROM dq.run_log run WHERE run.etl_job_name = job.etl_job_name AND kind = 'run' AND run.status <> 'running'
                    ORDER BY run_id DESC LIMIT 1) latest ON true
                LEFT JOIN LATERAL (
                    SELECT finished_at
                    FROM dq.run_log run WHERE run.etl_job_name = job.etl_job_name AND kind = 'run' AND run.status = 'published'
                    ORDER BY run_id DESC LIMIT 1) success ON true
                WHERE job.is_active""").intoMaps();
    }

    public List<Map<String, Object>> channels() {
        return sql.fetch("""
                SELECT channel_name, pending, oldest_pending_seconds, refused
                FROM dq.etl_dq_alert channel,
                LATERAL (SELECT count(*) AS pending,
                                coalesce(extract(epoch FROM clock_timestamp() - min(created_at)), 0) AS oldest_pending_seconds
                         FROM dq.alert_outbox WHERE channel_id = channel.channel_id AND status = 'pending') waiting,
                LATERAL (SELECT count(*) AS refused
                         FROM dq.alert_outbox WHERE channel_id = channel.channel_id AND status = 'refused') lost
                WHERE is_active""").intoMaps();
    }
}
