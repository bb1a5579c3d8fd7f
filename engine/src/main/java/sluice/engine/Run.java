package sluice.engine;

import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunReport.Published;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;
import sluice.engine.plan.RunValues;
import sluice.engine.rejects.Replay;
import sluice.engine.seal.Retention;
import sluice.engine.seal.Seal;
import sluice.engine.verdict.Tuning;
import sluice.metadata.Job;
import sluice.metadata.RunStatus;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/** One run of one job. All its work and its outcome commit together, or none of it does. */
final class Run {
    private final DataSource database;
    private final Tuning tuning;
    private final RunRequest request;
    private final Consumer<String> progress;
    private final Cancellation cancellation;
    private final long started = System.nanoTime();
    private @Nullable Long runId;
    private @Nullable RunReport committing;
    private @Nullable String seal;
    private boolean replayIsDue;

    Run(DataSource database, Tuning tuning, RunRequest request, Consumer<String> progress, Cancellation cancellation) {
        this.database = database;
        this.tuning = tuning;
        this.request = request;
        this.progress = progress;
        this.cancellation = cancellation;
    }

    /** A replay that follows is a run of its own, so that nothing in it can undo the night's load. */
    RunReport execute() {
        RunReport report = attempt();
        return replayIsDue && report.ending() == Ending.PUBLISHED
                ? report.followedBy(new Run(
                                database,
                                tuning,
                                RunRequest.replay(request.job(), request.parameters(), false),
                                progress,
                                cancellation)
                        .attempt())
                : report;
    }

    private RunReport attempt() {
        try (Session session = Session.begin(database, cancellation)) {
            Job job = Engine.job(session, request.job());
            if (!job.active()) {
                throw new Mistake("The job is switched off. Set its is_active to true to run it.");
            }
            if (request.task() instanceof Task.Replay replay && replay.dryRun()) {
                RunValues values = RunValues.forTrial(session, job, request.parameters());
                return report(Ending.PUBLISHED, null, new Replay(session, tuning, values, true, progress).perform());
            }
            if (!session.ask("pg_try_advisory_xact_lock(hashtextextended(" + Quote.literal("sluice job " + job.name())
                    + ", 0))")) {
                return report(Ending.ALREADY_RUNNING, "The job is already running. See dq.runs.", null);
            }
            RunValues values = start(session, job);
            if (values == null) {
                return report(Ending.ALREADY_RUNNING, "The request has been answered or cancelled.", null);
            }
            try (Deadline ignored = job.timeout() == null ? null : new Deadline(job.timeout(), cancellation)) {
                return perform(session, values);
            }
        } catch (RuntimeException e) {
            return fail(cancellation
                    .reason()
                    .map(why -> new Failure(Ending.FAULT, why))
                    .orElseGet(() -> Failure.of(e)));
        }
    }

    private RunReport perform(Session session, RunValues values) {
        Published published = request.task() instanceof Task.Replay
                ? new Replay(session, tuning, values, false, progress).perform()
                : new Work(database, tuning, session, values, request, progress).perform();
        boolean held = published.verdicts().held();
        String message = held ? String.join(" ", published.verdicts().holds()) : null;
        session.metadata().runs().finish(values.runId(), held ? RunStatus.HELD : RunStatus.PUBLISHED, message);
        replayIsDue = values.job().replayAfterRun()
                && !(request.task() instanceof Task.Replay)
                && !session.metadata()
                        .runs()
                        .openRejects(request.job(), published.rejectTable().sql())
                        .isEmpty();
        if (!held && !(request.task() instanceof Task.Replay)) {
            published.notices().addAll(new Retention(session).afterRun(request.job(), values.runId()));
        }
        new Seal(session).seal(values.runId());
        // The signal that sluice cancel sends is lost when it arrives between two statements.
        cancelled(session, values.runId()).ifPresent(cancellation::cancel);
        committing = report(held ? Ending.HELD : Ending.PUBLISHED, message, published);
        session.commit();
        seal = new Seal(session).hashOf(values.runId()).orElse(null);
        return report(held ? Ending.HELD : Ending.PUBLISHED, message, published);
    }

    private static Optional<String> cancelled(Session session, long runId) {
        return session.metadata()
                .requests()
                .cancellerOf(runId)
                .map(role -> "The run was cancelled by " + role + ". Nothing was changed.");
    }

    /**
     * Recorded in a transaction of its own, so that the run is on record however it ends. Returns null if the request
     * that it was to answer is no longer waiting.
     */
    private @Nullable RunValues start(Session session, Job job) {
        LocalDate runDate = RunValues.enterZone(session, job, request.parameters());
        long transactionId = session.one("SELECT pg_current_xact_id()::text", row -> row.getLong(1));
        try (Session log = Session.begin(database)) {
            log.metadata().runs().closeDeadRuns();
            long id = log.metadata()
                    .runs()
                    .start(job, request.task() instanceof Task.Replay, runDate, request.parameters(), transactionId);
            Long requestId = request.requestId();
            if (requestId != null && !log.metadata().requests().answer(requestId, id)) {
                return null;
            }
            log.commit();
            runId = id;
            return new RunValues(job, request.parameters(), id, runDate);
        }
    }

    private RunReport fail(Failure failure) {
        String message = failure.message();
        if (runId != null) {
            try (Session log = Session.begin(database)) {
                message = cancelled(log, runId).orElse(message);
                log.metadata().runs().fail(runId, message);
                boolean committed = log.metadata().runs().status(runId) != RunStatus.FAILED;
                log.commit();
                if (committed && committing != null) {
                    return committing;
                }
            } catch (RuntimeException unreachable) {
                // dq.runs shows the outcome all the same, from the fate of the run's transaction.
                message += committing == null ? "" : " The run may have committed: see dq.runs.";
            }
        }
        return new RunReport(
                request, runId, failure.ending(), message, null, took(), failure.transientFault(), null, null);
    }

    private RunReport report(Ending ending, @Nullable String message, @Nullable Published published) {
        return new RunReport(request, runId, ending, message, published, took(), false, seal, null);
    }

    private Duration took() {
        return Duration.ofNanos(System.nanoTime() - started);
    }
}
