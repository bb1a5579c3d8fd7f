package sluice.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import sluice.metadata.Json;
import sluice.scheduler.JobStatus;
import sluice.scheduler.Operator;

@Command(
        name = "status",
        description = "Show each job's last result and next fire time, and whether it is overdue. Times are UTC.",
        footer = {"%nExample:", "  sluice status --json"})
final class StatusCommand extends Subcommand {
    @Option(names = "--json", description = "Print one JSON object per job, one per line.")
    boolean json;

    @Override
    public Integer call() {
        List<JobStatus> jobs = new Operator(engine().database()).status();
        if (json) {
            jobs.forEach(job -> out().println(json(job)));
            return 0;
        }
        TextTable table = new TextTable(List.of("job", "last result", "finished", "next fire", "state"));
        jobs.forEach(job -> table.add(List.of(
                job.job(),
                Objects.requireNonNullElse(job.lastStatus(), "never run"),
                Objects.toString(time(job.lastFinishedAt()), ""),
                Objects.toString(time(job.nextFireAt()), ""),
                state(job))));
        out().print(table);
        out().flush();
        jobs.stream()
                .filter(job -> job.scheduleError() != null)
                .forEach(job -> err().println("sluice: job " + job.job() + ": " + job.scheduleError()));
        return 0;
    }

    private static String state(JobStatus job) {
        if (!job.active() || job.paused()) {
            return job.active() ? "paused" : "inactive";
        }
        if (job.overdue()) {
            return "OVERDUE since " + time(job.dueAt());
        }
        if (job.scheduleError() != null) {
            return "bad schedule";
        }
        if (job.retryAt() != null) {
            return "retry at " + time(job.retryAt());
        }
        return job.dueAt() == null ? "" : "due since " + time(job.dueAt());
    }

    private static ObjectNode json(JobStatus job) {
        return Json.object()
                .put("job", job.job())
                .put("is_active", job.active())
                .put("is_paused", job.paused())
                .put("last_run_id", job.lastRunId())
                .put("last_status", job.lastStatus())
                .put("last_message", job.lastMessage())
                .put("last_finished_at", time(job.lastFinishedAt()))
                .put("next_fire_at", time(job.nextFireAt()))
                .put("due_at", time(job.dueAt()))
                .put("retry_at", time(job.retryAt()))
                .put("is_overdue", job.overdue())
                .put("schedule_error", job.scheduleError());
    }

    private static @Nullable String time(@Nullable Instant time) {
        return time == null ? null : time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
