package sluice.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.engine.RunReport.Published;
import sluice.engine.db.Session;
import sluice.engine.db.WalPacer;
import sluice.engine.load.Load;
import sluice.engine.plan.Findings;
import sluice.engine.plan.JobRules;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.plan.StageAccess;
import sluice.engine.publish.Publisher;
import sluice.engine.rejects.Succession;
import sluice.engine.transfer.FileSource;
import sluice.engine.verdict.Census;
import sluice.engine.verdict.Digest;
import sluice.engine.verdict.Evaluator;
import sluice.engine.verdict.Tuning;
import sluice.engine.verdict.Verdicts;
import sluice.metadata.Approval;
import sluice.metadata.Batch;
import sluice.metadata.RuleResult;
import sluice.sql.Mistake;

/** What a run does inside its transaction: plan, verdicts, publish. */
final class Work {
    private final DataSource database;
    private final Tuning tuning;
    private final Session session;
    private final RunValues values;
    private final RunRequest request;
    private final Consumer<String> progress;
    private final List<String> notices = new ArrayList<>();

    Work(
            DataSource database,
            Tuning tuning,
            Session session,
            RunValues values,
            RunRequest request,
            Consumer<String> progress) {
        this.database = database;
        this.tuning = tuning;
        this.session = session;
        this.values = values;
        this.request = request;
        this.progress = progress;
    }

    Published perform() {
        Dependencies.requireSound(session, values.job());
        Optional<FileSource> files = FileSource.of(session, values.job());
        files.ifPresent(source -> {
            progress.accept("reading " + values.job().sourceFile());
            source.read();
        });
        progress.accept("locking " + values.job().stageTable());
        Stage stage = new StageAccess(session, values).hold();

        progress.accept("planning");
        Findings findings = new Findings(values.job().name());
        Prepared prepared = Prepared.of(session, stage, values, findings);
        prepared.inspect(findings);
        findings.requireNoErrors();
        new JobRules(session, values.job()).pendingNotice(stage).ifPresent(notices::add);

        try (Digest digest = new Digest(session, stage)) {
            Optional<Approval> approval = approval(digest);
            progress.accept("counting rows");
            Census census = Census.of(session, stage);
            Evaluator evaluator = new Evaluator(prepared.workspace(), prepared.plan(), tuning);
            approval.ifPresent(approved -> evaluator.waive(approved.holds()));
            evaluator.checkRows(census.rows(), progress);

            Published published = publish(prepared, evaluator, census, digest);
            approval.filter(any -> !published.verdicts().held()).ifPresent(this::recordUse);
            files.ifPresent(source -> published
                    .notices()
                    .addAll(source.record(values.runId(), published.verdicts().held())));
            prepared.workspace().clear();
            progress.accept("committing");
            return published;
        }
    }

    private Optional<Approval> approval(Digest digest) {
        Optional<Approval> approval = session
                .metadata()
                .approvals()
                .pending(values.job().name())
                .stream()
                .filter(pending -> pending.isOf(digest.batch(request.batchId())))
                .findFirst();
        if (approval.isEmpty() && request.task() instanceof Task.Approved approved) {
            throw new Mistake(
                    "%s no longer holds the batch that run %d checked. Load that batch again, or run the job on the new one."
                            .formatted(values.job().stageTable(), approved.heldRun()));
        }
        return approval;
    }

    private void recordUse(Approval approval) {
        session.metadata().approvals().recordUse(values.runId(), approval);
        notices.add(
                "Run " + approval.runId() + " of this batch was held, and approved by " + approval.approver() + ".");
    }

    private Published publish(Prepared prepared, Evaluator evaluator, Census census, Digest digest) {
        Publisher publisher = prepared.publisher();
        Optional<Load.Admitted> admitted =
                prepared.load().map(load -> load.admit(evaluator, digest.batch(request.batchId())));
        Verdicts verdicts = admitted.map(Load.Admitted::verdicts).orElseGet(evaluator::judge);
        Succession succession = new Succession(
                prepared.workspace(),
                values,
                prepared.plan().stage().origin(),
                publisher.rejectTable(),
                admitted.map(Load.Admitted::kept));
        succession.noteOldRows(census, request.batchId());

        boolean large = census.rows() >= tuning.largeRows();
        try (WalPacer ignored = large ? WalPacer.start(database) : null) {
            if (large) {
                digest.startBeside(database);
            }
            notices.addAll(publisher.publish(values.runId(), census, verdicts, progress));
            if (!verdicts.held()) {
                notices.addAll(prepared.furtherTables().replace(values.runId()));
            }
            Batch batch = digest.batch(request.batchId());
            List<Long> sameBatch = session.metadata().runs().runsOf(values.job().name(), batch);
            Long repeatOf = sameBatch.isEmpty() ? null : sameBatch.get(sameBatch.size() - 1);
            session.metadata().runs().recordBatch(values.runId(), batch, repeatOf);
            succession.settle(sameBatch, request.batchId(), verdicts.held()).ifPresent(notices::add);

            Load.Result loaded =
                    admitted.filter(any -> !verdicts.held()).map(this::load).orElse(null);
            publisher.record(values.runId(), verdicts);
            notices.addAll(prepared.plan().record(values.runId()));
            addNotices(repeatOf, prepared, verdicts);
            return new Published(
                    verdicts, publisher.dqStageTable(), publisher.rejectTable(), loaded, repeatOf, notices);
        }
    }

    private Load.Result load(Load.Admitted admitted) {
        progress.accept("loading the warehouse");
        Load.Result result = admitted.write().get();
        notices.addAll(result.notices());
        return result;
    }

    private void addNotices(@Nullable Long repeatOf, Prepared prepared, Verdicts verdicts) {
        if (repeatOf != null && request.task() instanceof Task.Stage) {
            notices.add("This is a repeat of run " + repeatOf
                    + ": the stage has the same content. If it is a new delivery, name it with --batch.");
        }
        notices.addAll(prepared.notices());
        verdicts.results().stream()
                .filter(result -> result.outcome() == RuleResult.Outcome.WARNED)
                .forEach(result -> notices.add(result.alarm()));
    }
}
