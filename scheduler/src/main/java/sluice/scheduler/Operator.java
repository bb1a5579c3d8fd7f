package sluice.scheduler;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Session;
import sluice.engine.plan.Finding;
import sluice.metadata.RunStatus;

/** What a person on duty does. It all goes through the database, so it reaches every process. */
public record Operator(DataSource database) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration SIGNAL_INTERVAL = Duration.ofMillis(100);

    /**
     * @param runId the run that was in progress, if there was one
     * @param status where that run now stands
     */
    public record Cancelled(
            long requests, @Nullable Long runId, @Nullable RunStatus status) {}

    public List<JobStatus> status() {
        try (Session session = Session.begin(database)) {
            Engine.requireInstalled(session);
            Instant now = Instant.now();
            return session.query("SELECT * FROM dq.job_status ORDER BY etl_job_name", row -> JobStatus.read(row, now));
        }
    }

    /** Of one job, or of every active one. */
    public List<Finding> scheduleErrors(@Nullable String job) {
        return status().stream()
                .filter(status -> job == null ? status.active() : status.job().equals(job))
                .filter(status -> status.scheduleError() != null)
                .map(status -> new Finding(true, status.job(), null, requireNonNull(status.scheduleError()), null))
                .toList();
    }

    /** Returns the jobs that were not so already. */
    public List<String> setPaused(List<String> jobs, boolean paused) {
        try (Session session = Session.begin(database)) {
            jobs.forEach(job -> Engine.job(session, job));
            List<String> changed = session.metadata().jobs().setPaused(jobs, paused);
            session.commit();
            return changed;
        }
    }

    /** Drops the job's requests and stops its run, whichever process has it. */
    public Cancelled cancel(String job) {
        long requests;
        List<Long> runs;
        try (Session session = Session.begin(database)) {
            Engine.job(session, job);
            // Requests first: a run that is just starting is then either refused, or on record for the next statement.
            requests = session.execute(Sql.script("cancel-requests", job));
            runs = session.query(Sql.script("cancel", job), row -> row.getLong(1));
            session.commit();
        }
        return runs.isEmpty()
                ? new Cancelled(requests, null, null)
                : new Cancelled(requests, runs.get(0), stop(runs.get(0)));
    }

    /** A signal that arrives between two statements is lost, so it is repeated. */
    private RunStatus stop(long runId) {
        Instant limit = Instant.now().plus(PATIENCE);
        while (true) {
            try (Session session = Session.begin(database)) {
                RunStatus status = session.metadata().runs().status(runId);
                // A role that may not signal the run leaves it to find the cancellation before it commits.
                if (status != RunStatus.RUNNING
                        || Instant.now().isAfter(limit)
                        || session.attempt(() -> session.execute(Sql.script("signal", runId)))
                                .isPresent()) {
                    return status;
                }
            }
            LockSupport.parkNanos(SIGNAL_INTERVAL.toNanos());
        }
    }
}
