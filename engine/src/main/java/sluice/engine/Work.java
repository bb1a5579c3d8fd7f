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
import sluice.engine.verdict.Census;
import sluice.engine.verdict.Digest;
import sluice.engine.verdict.Evaluator;
import sluice.engine.verdict.Tuning;
import sluice.engine.verdict.Verdicts;
import sluice.metadata.Batch;
import sluice.metadata.RuleResult;
import sluice.metadata.RunStore;

/** What a run does inside its transaction: plan, verdicts, publish. */
record Work(
        DataSource database,
        Tuning tuning,
        Session session,
        RunValues values,
        @Nullable String batchId,
        Consumer<String> progress) {

    Published perform() {
        progress.accept("locking " + values.job().stageTable());
        Stage stage = new StageAccess(session, values.job()).hold();
        progress.accept("planning");
        Findings findings = new Findings(values.job().name());
        Prepared prepared = Prepared.of(session, stage, values, findings);
        Publisher publisher = prepared.publisher();
        publisher.inspect(findings);
        findings.requireNoErrors();

        progress.accept("counting rows");
        Census census = Census.of(session, stage);
        boolean large = census.rows() >= tuning.largeRows();
        Evaluator evaluator = new Evaluator(prepared.workspace(), prepared.plan(), tuning);
        evaluator.checkRows(census.rows(), progress);

        try (Digest digest = new Digest(session, stage)) {
            Optional<Load.Admitted> admitted =
                    prepared.load().map(load -> load.admit(evaluator, digest.batch(batchId)));
            Verdicts verdicts = admitted.map(Load.Admitted::verdicts).orElseGet(evaluator::judge);
            try (WalPacer ignored = large ? WalPacer.start(database) : null) {
                if (large) {
                    digest.startBeside(database);
                }
                List<String> notices =
                        new ArrayList<>(publisher.publish(values.runId(), batchId, census, verdicts, progress));
                Optional<Load.Result> loaded = admitted.filter(load -> !verdicts.held())
                        .map(load -> {
                            progress.accept("loading the warehouse");
                            return load.write().get();
                        });
                loaded.ifPresent(result -> notices.addAll(result.notices()));
                Long repeatOf = record(digest.batch(batchId), verdicts, publisher);
                notices.addAll(notices(repeatOf, prepared, verdicts));
                new JobRules(session, values.job()).pendingNotice(stage).ifPresent(notices::add);
                progress.accept("committing");
                return new Published(
                        verdicts,
                        publisher.dqStageTable(),
                        publisher.rejectTable(),
                        loaded.orElse(null),
                        repeatOf,
                        notices);
            }
        }
    }

    /** Returns the latest earlier run of the same batch, if there is one. */
    private @Nullable Long record(Batch batch, Verdicts verdicts, Publisher publisher) {
        RunStore runs = session.metadata().runs();
        List<Long> earlierRuns = runs.runsOf(values.job().name(), batch);
        Long repeatOf = earlierRuns.isEmpty() ? null : earlierRuns.get(earlierRuns.size() - 1);
        if (repeatOf != null) {
            publisher.supersede(earlierRuns, verdicts.held());
        }
        runs.recordBatch(values.runId(), batch, repeatOf, verdicts.counts());
        runs.recordTables(
                values.runId(),
                publisher.stageTable().toString(),
                publisher.rejectTable().toString());
        runs.recordResults(values.runId(), verdicts.results());
        return repeatOf;
    }

    private static List<String> notices(@Nullable Long repeatOf, Prepared prepared, Verdicts verdicts) {
        List<String> notices = new ArrayList<>();
        if (repeatOf != null) {
            notices.add("This is a repeat of run " + repeatOf
                    + ": the stage has the same content. If it is a new delivery, name it with --batch.");
        }
        prepared.unusedParameters().forEach(name -> notices.add("No rule of this job uses --param " + name + "."));
        verdicts.results().stream()
                .filter(result -> result.outcome() == RuleResult.Outcome.WARNED)
                .forEach(result -> notices.add(result.alarm()));
        return notices;
    }
}
