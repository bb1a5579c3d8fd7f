package sluice.scheduler.monitoring;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Session;
import sluice.metadata.MetricStore;
import sluice.metadata.RunStatus;

/** One scrape. It is read from the database, so every process gives the same, and a deleted job leaves nothing. */
record Metrics(PrometheusMeterRegistry registry) {
    private static final Map<String, String> JOB_FIGURES = Map.of(
            "overdue", "1 while the job is overdue",
            "schedule_error", "1 while the job's schedule cannot be read",
            "next_fire_timestamp_seconds", "When the job is next due",
            "last_success_timestamp_seconds", "When the job last published",
            "last_duration_seconds", "How long the latest finished run took");
    private static final Map<String, String> CHANNEL_FIGURES = Map.of(
            "pending", "Alerts waiting in the outbox",
            "oldest_pending_seconds", "The age of the oldest alert waiting",
            "refused", "Alerts in the outbox that the receiver will not take");
    private static final List<String> ROW_KINDS = List.of("read", "passed", "rejected", "duplicate", "loaded");

    /** In Prometheus's text format. Synchronized so that scrapers never take more than one connection from the jobs. */
    static synchronized String scrape(DataSource database) {
        Metrics metrics = new Metrics(new PrometheusMeterRegistry(PrometheusConfig.DEFAULT));
        try (Session session = Session.begin(database)) {
            MetricStore store = MetricStore.beside(session.metadata());
            store.jobs().forEach(metrics::job);
            store.channels().forEach(metrics::channel);
        }
        return metrics.registry.scrape();
    }

    private void job(Map<String, Object> row) {
        // Prometheus keeps the label "job" for the scraped service.
        Tags job = Tags.of(
                "etl_job", String.valueOf(row.get("etl_job_name")), "group", String.valueOf(row.get("app_group_name")));
        JOB_FIGURES.forEach((name, help) -> gauge("job_" + name, help, job, row.get(name)));
        for (RunStatus status : RunStatus.values()) {
            int value = status.label().equals(row.get("last_status")) ? 1 : 0;
            gauge("job_last_status", "1 for the status of the latest run", job.and("status", status.label()), value);
        }
        for (String kind : ROW_KINDS) {
            gauge("job_last_rows", "Rows of the latest finished run", job.and("kind", kind), row.get("rows_" + kind));
        }
    }

    private void channel(Map<String, Object> row) {
        Tags channel = Tags.of("channel", String.valueOf(row.get("channel_name")));
        CHANNEL_FIGURES.forEach((name, help) -> gauge("alerts_" + name, help, channel, row.get(name)));
    }

    private void gauge(String name, String help, Tags labels, @Nullable Object value) {
        if (value instanceof Number number) {
            Gauge.builder("sluice_" + name, () -> number)
                    .description(help)
                    .tags(labels)
                    .register(registry);
        }
    }
}
