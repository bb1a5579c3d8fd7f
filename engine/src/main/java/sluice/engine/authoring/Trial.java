package sluice.engine.authoring;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import sluice.engine.Engine;
import sluice.engine.Prepared;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;
import sluice.engine.governance.Roles;
import sluice.engine.plan.Check;
import sluice.engine.plan.Findings;
import sluice.engine.plan.JobRules;
import sluice.engine.plan.Masking;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.plan.StageAccess;
import sluice.engine.transfer.FileSource;
import sluice.engine.verdict.Digest;
import sluice.engine.verdict.Evaluator;
import sluice.engine.verdict.Tuning;
import sluice.engine.verdict.Verdicts;
import sluice.metadata.Job;
import sluice.metadata.Rule;
import sluice.metadata.RuleResult;
import sluice.sql.Mistake;
import sluice.sql.Spelling;

/** Applies rules as a run would, on one snapshot of the stage. It commits nothing and keeps no loader out. */
public record Trial(Engine engine, TrialRequest request) {
    private static final String DRAFT_ID = "(draft)";

    /**
     * What one rule found.
     *
     * @param rows some of the failing rows, with the columns that the rule reads
     */
    public record RuleTrial(RuleResult result, Evaluator.Timing timing, List<Map<String, String>> rows) {}

    /** @param whole whether every rule was applied to every row, so that the counts and holds are those of a run */
    public record Report(
            Verdicts verdicts, List<RuleTrial> rules, boolean whole, Duration took, Optional<String> notice) {}

    public Report run(Consumer<String> progress, Cancellation cancellation) {
        long started = System.nanoTime();
        try (Session session = Session.snapshot(engine.database(), cancellation)) {
            Job job = Engine.job(session, request.job());
            RunValues values = RunValues.forTrial(session, job, request.parameters());
            Stage stage = stage(session, values);
            JobRules written = new JobRules(session, job).asWritten();
            List<Rule> saved = written.find(stage, new Findings(job.name()));
            List<Rule> shown = shown(saved, job);

            // A de-dupe or batch rule, or one that reads flags, depends on what the other rules find.
            boolean alone =
                    session.rehearse(() -> prepare(session, stage, values, shown, false).plan().checks().stream()
                            .allMatch(check -> check.phase() == Check.Phase.ROWS));
            boolean whole = request.sample() == null
                    && shown.equals(saved)
                    && (job.load().isEmpty() || Roles.mayRunJobs(session));
            Prepared prepared = prepare(
                    session,
                    stage,
                    values,
                    alone
                            ? shown
                            : Stream.concat(saved.stream(), shown.stream())
                                    .distinct()
                                    .toList(),
                    whole);
            long rows = session.one("SELECT count(*) FROM " + stage.from(), row -> row.getLong(1));
            // Where sharing scans would save little, each rule runs alone and so has a time of its own.
            Tuning tuning = rows < engine.tuning().largeRows() ? engine.tuning().unshared() : engine.tuning();
            Evaluator evaluator = new Evaluator(prepared.workspace(), prepared.plan(), tuning);
            evaluator.checkRows(rows, progress);
            Verdicts verdicts = prepared.load()
                    .map(load -> load.rehearse(evaluator, new Digest(session, stage).batch(null)))
                    .orElseGet(evaluator::judge);

            List<RuleTrial> rules = prepared.plan().checks().stream()
                    .filter(check -> shown.contains(check.rule()) || check.isOfLoad())
                    .map(check -> {
                        RuleResult result =
                                verdicts.results().get(prepared.plan().checks().indexOf(check));
                        List<Map<String, String>> failing = result.rowsFailed() == 0
                                ? List.of()
                                : prepared.workspace().sampleOf(check, request.sampleRows());
                        return new RuleTrial(
                                result,
                                evaluator.timingOf(check),
                                failing.stream()
                                        .map(row -> new Masking(job).sample(check, row))
                                        .toList());
                    })
                    .toList();
            return new Report(
                    verdicts,
                    rules,
                    whole,
                    Duration.ofNanos(System.nanoTime() - started),
                    written.pendingNotice(stage));
        }
    }

    private Stage stage(Session session, RunValues values) {
        StageAccess access = new StageAccess(session, values);
        Stage stage = access.describe();
        FileSource.of(session, values.job()).ifPresent(FileSource::preview);
        boolean stored = !stage.isCopy();
        TrialRequest.Sample sample = request.sample();
        if (sample == null) {
            return stored ? stage : access.copyOf(stage, "");
        }
        double percent = sample.percentOf(
                session.one("SELECT count(*) FROM " + access.rowsOf(stage).sql(), row -> row.getLong(1)));
        return access.copyOf(
                stage,
                stored
                        ? "TABLESAMPLE BERNOULLI (%s) REPEATABLE (%d)".formatted(percent, sample.seed())
                        : "WHERE abs(hashtextextended(ROW(%s)::text, %d) %% 1000000) < %s"
                                .formatted(stage.cells(), sample.seed(), percent * 10_000));
    }

    private List<Rule> shown(List<Rule> saved, Job job) {
        List<String> ids = saved.stream().map(Rule::id).toList();
        request.ruleIds().stream().filter(id -> !ids.contains(id)).findFirst().ifPresent(id -> {
            throw new Mistake("Job " + job.name() + " has no active rule " + id + "." + Spelling.didYouMean(id, ids));
        });
        TrialRequest.Draft draft = request.draft();
        boolean all = draft == null && request.ruleIds().isEmpty();
        List<Rule> shown = new ArrayList<>(saved.stream()
                .filter(rule -> all || request.ruleIds().contains(rule.id()))
                .toList());
        if (draft != null) {
            shown.add(Rule.unsaved(DRAFT_ID, job.stageTable(), draft.type(), draft.text(), draft.parameters()));
        }
        if (shown.isEmpty()) {
            throw new Mistake("Job " + job.name() + " has no active rule. Add one, or try one with --sql or --type.");
        }
        return shown;
    }

    private static Prepared prepare(
            Session session, Stage stage, RunValues values, List<Rule> rules, boolean withLoad) {
        Findings findings = new Findings(values.job().name());
        Prepared ofRules = Prepared.of(session, stage, values, rules, findings);
        Prepared prepared = withLoad ? ofRules.withLoad(session, values, findings) : ofRules;
        findings.requireNoErrors();
        return prepared;
    }
}
