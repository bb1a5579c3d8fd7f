package sluice.engine;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Cancellation;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.engine.plan.Findings;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.plan.StageAccess;
import sluice.engine.verdict.Digest;
import sluice.engine.verdict.Evaluator;
import sluice.engine.verdict.Tuning;
import sluice.liquibase.Migrator;
import sluice.metadata.ApprovalStore;
import sluice.metadata.Job;
import sluice.metadata.JobStore;
import sluice.sql.Mistake;
import sluice.sql.Spelling;

/** The way into Sluice for the command, and for any other caller. A run uses up to three connections at a time. */
public record Engine(DataSource database, Tuning tuning) {

    public Engine(DataSource database) {
        this(database, Tuning.DEFAULT);
    }

    /** Creates or upgrades schema dq, and says which it did. */
    public String init() {
        try (Session session = Session.begin(database)) {
            int before = new Installer(session).install();
            session.commit();
            return before == 0
                    ? "Created schema dq."
                    : before < Migrator.VERSION ? "Upgraded schema dq." : "Schema dq is up to date.";
        } catch (DatabaseError error) {
            if (error.isAny("42501")) {
                throw new Mistake("Schema dq cannot be installed: " + error.fullText() + " Run init as the owner of"
                        + " schema dq, with CREATE on the database.");
            }
            throw error;
        }
    }

    public boolean isInstalled() {
        try (Session session = Session.begin(database)) {
            return new Installer(session).isCurrent();
        }
    }

    /** The names of a group's active jobs. */
    public List<String> jobsIn(String group) {
        try (Session session = Session.begin(database)) {
            requireInstalled(session);
            List<Job> jobs = session.metadata().jobs().all();
            List<String> names = jobs.stream()
                    .filter(job -> job.active() && job.group().equals(group))
                    .map(Job::name)
                    .toList();
            if (names.isEmpty()) {
                throw new Mistake("No active job has app_group_name " + group + "."
                        + Spelling.didYouMean(
                                group,
                                jobs.stream()
                                        .filter(Job::active)
                                        .map(Job::group)
                                        .toList()));
            }
            return names;
        }
    }

    public RunReport run(RunRequest request) {
        return run(request, step -> {}, new Cancellation());
    }

    /** Never throws: whatever goes wrong is in the report. */
    public RunReport run(RunRequest request, Consumer<String> progress, Cancellation cancellation) {
        return new Run(database, tuning, request, progress, cancellation).execute();
    }

    /** Records the approval of a held run, and returns the call that publishes its batch. */
    public RunRequest approve(long heldRun, String reason, @Nullable String person) {
        try (Session session = Session.begin(database)) {
            requireInstalled(session);
            ApprovalStore.HeldRun held = session.metadata().approvals().approve(heldRun, reason, person);
            session.commit();
            return new RunRequest(held.job(), held.parameters(), held.batchId(), null, new Task.Approved(heldRun));
        }
    }

    /** The SQL that a run would send, as a commented script. */
    public String explain(RunRequest request) {
        try (Session session = Session.begin(database)) {
            Job job = job(session, request.job());
            RunValues values = RunValues.forTrial(session, job, request.parameters());
            Stage stage = new StageAccess(session, values).describe();
            Findings findings = new Findings(job.name());
            Prepared prepared = Prepared.of(session, stage, values, findings);
            findings.requireNoErrors();

            Map<String, String> steps = new LinkedHashMap<>();
            steps.put("Keep loaders out", "LOCK TABLE " + stage.name().sql() + " IN EXCLUSIVE MODE");
            steps.put("Recognise the batch", Digest.query(stage));
            new Evaluator(prepared.workspace(), prepared.plan(), tuning)
                    .explain()
                    .forEach((rules, sql) -> steps.put("Check " + rules, sql));

            steps.putAll(prepared.publisher().explain());
            steps.putAll(prepared.furtherTables().explain());
            prepared.load().ifPresent(load -> steps.put("Load the warehouse", String.join(";\n", load.explain())));
            return steps.entrySet().stream()
                    .map(step -> "-- " + step.getKey().replaceAll("\\R", " ") + "\n" + step.getValue() + ";\n")
                    .collect(joining("\n"));
        }
    }

    public static void requireInstalled(Session session) {
        new Installer(session).requireCurrent();
    }

    public static Job job(Session session, String name) {
        requireInstalled(session);
        JobStore jobs = session.metadata().jobs();
        return jobs.find(name)
                .orElseThrow(() -> new Mistake("There is no job " + name + " in dq.etl_rt_daily_jobs."
                        + Spelling.didYouMean(
                                name, jobs.all().stream().map(Job::name).toList())));
    }
}
