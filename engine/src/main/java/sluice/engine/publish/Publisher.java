package sluice.engine.publish;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import sluice.engine.db.Session;
import sluice.engine.plan.Findings;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Census;
import sluice.engine.verdict.Verdicts;
import sluice.metadata.Job;
import sluice.metadata.OutputTableStore.Purpose;
import sluice.metadata.RunStore;
import sluice.sql.TableName;

/** Sends each row where its verdict says, inside the run's transaction. */
public final class Publisher {
    private final Job job;
    private final ReplacedTable dqStage;
    private final RejectTable rejects;
    private final StageFlags flags;

    public Publisher(Session session, Job job, Stage stage, boolean warnings) {
        this.job = job;
        this.dqStage = new ReplacedTable(OutputTable.of(session, job, stage, Purpose.DQ_STAGE));
        this.rejects = new RejectTable(OutputTable.of(session, job, stage.origin(), Purpose.REJECT));
        this.flags = new StageFlags(session, stage.origin(), warnings);
    }

    public TableName dqStageTable() {
        return dqStage.output().name();
    }

    public TableName rejectTable() {
        return rejects.output().name();
    }

    /** Reports what would go wrong, before any time is spent on checking rows. */
    public void inspect(Findings findings) {
        if (dqStageTable().equals(rejectTable())) {
            findings.error(null, rejects.output().refusal("is both the DQ-stage and the reject table"));
        }
        findings.attempt(null, dqStage.output()::inspect);
        findings.attempt(null, rejects.output()::inspect);
        if (job.flagStage()) {
            findings.attempt(null, () -> {
                        flags.inspect();
                        return flags.notice("will add").filter(notice -> !job.fillsStage());
                    })
                    .flatMap(notice -> notice)
                    .ifPresent(notice -> findings.warn(null, notice));
        }
    }

    /** Returns what the DBA should be told. */
    public List<String> publish(long runId, Census census, Verdicts verdicts, Consumer<String> progress) {
        // The planner takes fetching the bad rows by address for random reads and would scan the whole stage
        // instead, but the verdicts are in stored order.
        flags.session().set("random_page_cost", "0");
        progress.accept("writing " + rejectTable());
        rejects.add(runId, verdicts);
        if (job.flagStage()) {
            progress.accept("flagging " + flags.stage().name());
            flags.write(census);
        }
        flags.session().execute("SET LOCAL random_page_cost TO DEFAULT");
        dqStage.createIfMissing();
        if (!verdicts.held()) {
            progress.accept("writing " + dqStageTable());
            dqStage.empty();
            dqStage.add(job.flagStage(), verdicts.counts().passed());
        }
        return flags.notice("added").filter(notice -> job.flagStage() && !job.fillsStage()).stream()
                .toList();
    }

    /** Puts a run's counts and results on record. */
    public void record(long runId, Verdicts verdicts) {
        RunStore runs = flags.session().metadata().runs();
        runs.recordCounts(
                runId,
                verdicts.counts(),
                flags.stage().name().toString(),
                rejectTable().toString());
        runs.recordResults(runId, verdicts.results());
    }

    /** Throws unless the DQ-stage can take released rows as it stands, since only an empty one may follow the stage. */
    public void requireRoomForReleases() {
        dqStage.requireInStep();
    }

    public void addReleased(long rows) {
        dqStage.add(false, rows);
    }

    /** The statements that {@link #publish} runs, by what they are for. */
    public Map<String, String> explain() {
        Map<String, String> statements = new LinkedHashMap<>();
        statements.put("Add the bad rows to " + rejectTable(), rejects.insert(0, false, "smallint"));
        if (job.flagStage()) {
            statements.put("Flag the stage", String.join(";\n", flags.statements(true)));
        }
        statements.put(
                "Unless the run is held, replace the content of " + dqStageTable(),
                "TRUNCATE " + dqStageTable().sql() + ";\n"
                        + dqStage.insert(Set.of(), dqStage.output().stage().passed(job.flagStage())));

        return statements;
    }
}
