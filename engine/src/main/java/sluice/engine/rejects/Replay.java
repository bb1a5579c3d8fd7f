package sluice.engine.rejects;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sluice.engine.Prepared;
import sluice.engine.RunReport.Published;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.load.Load;
import sluice.engine.load.Readmission;
import sluice.engine.plan.Check;
import sluice.engine.plan.Findings;
import sluice.engine.plan.JobRules;
import sluice.engine.plan.Plan;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.plan.StageAccess;
import sluice.engine.publish.Publisher;
import sluice.engine.verdict.Evaluator;
import sluice.engine.verdict.Tuning;
import sluice.engine.verdict.Verdicts;
import sluice.metadata.Job;
import sluice.metadata.RowCounts;
import sluice.metadata.RuleResult;
import sluice.metadata.RunStore;
import sluice.metadata.RunStore.OpenRejects;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** What a replay does inside its transaction: a run whose stage is the job's open rejects, and which only adds rows. */
public record Replay(Session session, Tuning tuning, RunValues values, boolean dryRun, Consumer<String> progress) {
    public Published perform() {
        Job job = values.job();
        session.execute("SELECT dq.lock_rejects(" + Quote.literal(job.name()) + ", " + !dryRun + ")");

        Stage source = new StageAccess(session, values).describeTable();
        Publisher outputs = new Publisher(session, job, source, false);

        List<Long> runs = session
                .metadata()
                .runs()
                .openRejects(job.name(), outputs.rejectTable().sql())
                .stream()
                .filter(OpenRejects::inThisTable)
                .map(OpenRejects::runId)
                .toList();
        if (runs.isEmpty()) {
            return finish(outputs, new Verdicts(RowCounts.NONE, List.of(), List.of()), null, notesOnMissing(0));
        }

        Candidates candidates = new Candidates(session, source, outputs.rejectTable());
        candidates.create();

        progress.accept("planning");
        Findings findings = new Findings(job.name());
        Prepared prepared = Prepared.of(session, Company.stage(candidates), values, findings);
        findings.requireNoErrors();
        prepared.publisher().requireRoomForReleases();
        List<String> notices = new ArrayList<>(prepared.notices());
        new JobRules(session, job).pendingNotice(source).ifPresent(notices::add);
        return replay(prepared, candidates, runs, notices);
    }

    private Published replay(Prepared prepared, Candidates candidates, List<Long> runs, List<String> notices) {
        Publisher outputs = prepared.publisher();
        Optional<Readmission> load = prepared.load().map(Load::readmission);
        if (!dryRun) {
            load.ifPresent(Readmission::takeTurn);
        }

        progress.accept("reading the open rejects");
        long open = candidates.gather(runs);
        notices.addAll(notesOnMissing(open));
        // Batch rules and thresholds judge a delivery, which the rejects are not.
        Plan plan = prepared.plan().without(Check.Phase.BATCH);
        Evaluator evaluator = new Evaluator(prepared.workspace(), plan, tuning);
        if (plan.stage().shape() != null) {
            candidates.shape(plan.stage(), () -> evaluator.shape(open, progress));
        }

        progress.accept("looking for published rows");
        Bars bars = new Bars(candidates, prepared, load, runs);
        long runInDqStage = runInDqStage(outputs.dqStageTable());
        bars.apply(values.runId(), runInDqStage);
        candidates
                .barred()
                .forEach((reason, count) ->
                        notices.add("%,d kept back whatever the rules find, as %s.".formatted(count, reason)));

        Verdicts checked = check(prepared, evaluator, load, runInDqStage);
        long released = checked.counts().passed();
        Verdicts verdicts = new Verdicts(
                new RowCounts(open, open - released, checked.counts().duplicate()),
                checked.results().stream().map(RuleResult::withoutThresholds).toList(),
                List.of());
        if (dryRun) {
            return finish(outputs, verdicts, null, notices);
        }
        Optional<Load.Result> loaded = release(prepared, load, bars, released);
        notices.addAll(plan.record(values.runId()));
        if (released > 0) {
            notices.addAll(prepared.furtherTables().addReleased(values.runId()));
        }
        if (released > 0) {
            notices.addAll(notesOnTampered(outputs.rejectTable()));
        }
        prepared.workspace().clear();
        return finish(outputs, verdicts, loaded.orElse(null), notices);
    }

    /** Zero once its reader has taken rows out of the DQ-stage, since the batch is then as good as gone. */
    private long runInDqStage(TableName dqStage) {
        RunStore runs = session.metadata().runs();
        String job = values.job().name();
        return session.ask("count(*) >= " + runs.rowsLastPublished(job) + " FROM " + dqStage.sql())
                ? runs.lastPublishedId(job)
                : 0;
    }

    private List<String> notesOnMissing(long found) {
        long missing = session.one(
                        "SELECT coalesce(sum(rows_open), 0) FROM dq.reject_counts WHERE etl_job_name = ANY (dq.names_of(%s))"
                                .formatted(Quote.literal(values.job().name())),
                        row -> row.getLong(1))
                - found;
        return missing <= 0
                ? List.of()
                : List.of(
                        "%,d open rejects are not in the job's reject table, and cannot be replayed: it has been emptied, dropped or changed for another."
                                .formatted(missing));
    }

    private List<String> notesOnTampered(TableName rejectTable) {
        long changed =
                session.one("""
        SELECT count(*) FROM dq.reject_changes, dq.reject_problems(%s, run_id, NULL, '{}')
        WHERE by_run_id = %2$d AND run_id < %2$d AND action = 'released' AND reject_ids @> id""".formatted(Quote.literal(rejectTable.sql()), values.runId()), row -> row.getLong(1));
        return changed == 0
                ? List.of()
                : List.of(
                        "%,d of the released rows had been edited in %s, which sluice verify reports. Use sluice correct, which keeps the original."
                                .formatted(changed, rejectTable));
    }

    private Verdicts check(Prepared prepared, Evaluator evaluator, Optional<Readmission> load, long runInDqStage) {
        Company company = new Company(prepared, runInDqStage);
        evaluator.checkRows(
                company.assemble(
                        prepared.plan().without(Check.Phase.BATCH),
                        prepared.publisher().dqStageTable()),
                progress,
                company::amend);
        evaluator.recount(company.dismissPublished());
        return load.map(warehouse -> warehouse.gate(evaluator)).orElseGet(evaluator::judge);
    }

    private Optional<Load.Result> release(Prepared prepared, Optional<Readmission> load, Bars bars, long rows) {
        progress.accept("releasing rows");
        Stage stage = prepared.plan().stage();
        String rejectTable = prepared.publisher().rejectTable().sql();
        String passed = "(SELECT * FROM %s WHERE %s) AS %s"
                .formatted(stage.from(), stage.passed(false), Quote.identifier(stage.alias()));
        prepared.publisher().addReleased(rows);
        Optional<Load.Result> loaded = load.map(warehouse -> warehouse.write(passed, rows));
        long closed = session.one(
                "SELECT dq.close_rejects(%s, ARRAY(SELECT dq_reject_id FROM %s), 'released', %d, 'It passed a replay.')"
                        .formatted(Quote.literal(rejectTable), passed, values.runId()),
                row -> row.getLong(1));
        if (closed != rows) {
            throw new Mistake(
                    "Someone changed " + rejectTable + " during the replay. Nothing was released. Replay again.");
        }
        session.execute("DELETE FROM %s WHERE dq_reject_id IN (SELECT dq_reject_id FROM %s)"
                .formatted(Candidates.TABLE.sql(), passed));
        if (rows > 0) {
            bars.remember(passed, values.runId());
        }
        session.execute(Scripts.read(
                Replay.class,
                "record-verdicts",
                Quote.literal(values.job().name()),
                Long.toString(values.runId()),
                stage.from(),
                stage.rowId().joins(stage.alias(), "dq_verdict")));
        return loaded;
    }

    private Published finish(Publisher outputs, Verdicts verdicts, Load.@Nullable Result loaded, List<String> notices) {
        if (!dryRun) {
            outputs.record(values.runId(), verdicts);
        }
        return new Published(verdicts, outputs.dqStageTable(), outputs.rejectTable(), loaded, null, notices);
    }
}
