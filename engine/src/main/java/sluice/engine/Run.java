package sluice.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunReport.Published;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;
import sluice.engine.db.WalPacer;
import sluice.engine.plan.Findings;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.plan.StageAccess;
import sluice.engine.publish.Publisher;
import sluice.engine.verdict.Census;
import sluice.engine.verdict.Evaluator;
import sluice.engine.verdict.Tuning;
import sluice.engine.verdict.Verdicts;
import sluice.metadata.Batch;
import sluice.metadata.Job;
import sluice.metadata.Json;
import sluice.metadata.RuleResult;
import sluice.metadata.RunStatus;
import sluice.metadata.RunStore;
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

    Run(DataSource database, Tuning tuning, RunRequest request, Consumer<String> progress, Cancellation cancellation) {
        this.database = database;
        this.tuning = tuning;
        this.request = request;
        this.progress = progress;
        this.cancellation = cancellation;
    }

    RunReport execute() {
        try (Session session = Session.begin(database, cancellation)) {
            Job job = Engine.job(session, request.job());
            if (!job.active()) {
                throw new Mistake("The job is switched off. Set its is_active to true to run it.");
            }
            if (!session.ask("pg_try_advisory_xact_lock(hashtextextended(" + Quote.literal("sluice job " + job.name())
                    + ", 0))")) {
                return report(Ending.ALREADY_RUNNING, "The job is already running. See dq.runs.", null);
            }
            RunValues values = start(session, job);
            Published published = work(session, values);
            boolean held = published.verdicts().held();
            String message = held ? String.join(" ", published.verdicts().holds()) : null;
            session.metadata().runs().finish(values.runId(), held ? RunStatus.HELD : RunStatus.PUBLISHED, message);
            committing = report(held ? Ending.HELD : Ending.PUBLISHED, message, published);
            session.commit();
            return report(held ? Ending.HELD : Ending.PUBLISHED, message, published);
        } catch (RuntimeException e) {
            return fail(cancellation
                    .reason()
                    .map(why -> new Failure(Ending.FAULT, why))
                    .orElseGet(() -> Failure.of(e)));
        }
    }

    /** Recorded in a transaction of its own, so that the run is on record however it ends. */
    private RunValues start(Session session, Job job) {
        LocalDate runDate = RunValues.enterZone(session, job, request.parameters());
        long transactionId = session.one("SELECT pg_current_xact_id()::text", row -> row.getLong(1));
        ObjectNode parameters = job.parameters().deepCopy();
        request.parameters().forEach(parameters::put);
        try (Session log = Session.begin(database)) {
            log.metadata().runs().closeDeadRuns();
            long id = log.metadata().runs().start(job.name(), runDate, parameters, transactionId);
            log.commit();
            runId = id;
            return new RunValues(job, request.parameters(), id, runDate);
        }
    }

    private Published work(Session session, RunValues values) {
        Job job = values.job();
        progress.accept("locking " + job.stageTable());
        Stage stage = new StageAccess(session, job).hold();
        progress.accept("planning");
        Findings findings = new Findings(job.name());
        Prepared prepared = Prepared.of(session, stage, values, findings);
        Publisher publisher = prepared.publisher();
        publisher.inspect(findings);
        findings.requireNoErrors();

        progress.accept("counting rows");
        Census census = Census.of(session, stage);
        ObjectNode columns = Json.object();
        stage.columns().forEach(column -> columns.put(column.name(), column.type()));
        Batch batch = new Batch(request.batchId(), census.digest(), columns);
        RunStore runs = session.metadata().runs();
        List<Long> earlierRuns = runs.runsOf(job.name(), batch);
        Long repeatOf = earlierRuns.isEmpty() ? null : earlierRuns.get(earlierRuns.size() - 1);
        Verdicts verdicts =
                new Evaluator(prepared.workspace(), prepared.plan(), tuning).evaluate(census.rows(), progress);

        List<String> notices = new ArrayList<>();
        try (WalPacer ignored = census.rows() >= tuning.largeRows() ? WalPacer.start(database) : null) {
            notices.addAll(publisher.publish(values.runId(), census, verdicts, earlierRuns, progress));
        }
        if (repeatOf != null) {
            notices.add("This is a repeat of run " + repeatOf
                    + ": the stage has the same content. If it is a new delivery, name it with --batch.");
        }
        prepared.unusedParameters().forEach(name -> notices.add("No rule of this job uses --param " + name + "."));
        verdicts.results().stream()
                .filter(result -> result.outcome() == RuleResult.Outcome.WARNED)
                .forEach(result -> notices.add(result.alarm()));
        runs.recordBatch(values.runId(), batch, repeatOf, verdicts.counts());
        runs.recordResults(values.runId(), verdicts.results());
        progress.accept("committing");
        return new Published(verdicts, publisher.dqStageTable(), publisher.rejectTable(), repeatOf, notices);
    }

    private RunReport fail(Failure failure) {
        String message = failure.message();
        if (runId != null) {
            try (Session log = Session.begin(database)) {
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
        return report(failure.ending(), message, null);
    }

    private RunReport report(Ending ending, @Nullable String message, @Nullable Published published) {
        return new RunReport(
                request.job(), runId, ending, message, published, Duration.ofNanos(System.nanoTime() - started));
    }
}
