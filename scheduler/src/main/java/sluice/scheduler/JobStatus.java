package sluice.scheduler;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of dq.job_status. */
public record JobStatus(
        String job,
        boolean active,
        boolean paused,
        @Nullable Long lastRunId,
        @Nullable String lastStatus,
        @Nullable String lastMessage,
        @Nullable Instant lastFinishedAt,
        @Nullable Instant nextFireAt,
        @Nullable Instant dueAt,
        @Nullable Instant retryAt,
        boolean overdue,
        @Nullable String scheduleError) {

    static JobStatus read(ResultSet row, Instant now) throws SQLException {
        boolean active = row.getBoolean("is_active");
        boolean paused = row.getBoolean("is_paused");
        String cron = row.getString("cron_expression");
        Instant next = Sql.instant(row, "next_fire_at");
        // The view knows only the schedules that a scheduler has taken up.
        Outlook outlook = next != null || cron == null || cron.isBlank()
                ? new Outlook(next, null)
                : Outlook.of(cron, row.getString("time_zone"), now);
        return new JobStatus(
                row.getString("etl_job_name"),
                active,
                paused,
                row.getObject("last_run_id", Long.class),
                row.getString("last_status"),
                row.getString("last_message"),
                Sql.instant(row, "last_finished_at"),
                active && !paused ? outlook.next() : null,
                Sql.instant(row, "due_at"),
                Sql.instant(row, "retry_at"),
                row.getBoolean("is_overdue"),
                outlook.error());
    }
}
