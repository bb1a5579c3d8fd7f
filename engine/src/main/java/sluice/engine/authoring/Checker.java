package sluice.engine.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sluice.engine.Dependencies;
import sluice.engine.Engine;
import sluice.engine.Prepared;
import sluice.engine.db.Session;
import sluice.engine.governance.Roles;
import sluice.engine.plan.Check;
import sluice.engine.plan.Finding;
import sluice.engine.plan.Findings;
import sluice.engine.plan.JobRules;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.plan.StageAccess;
import sluice.engine.publish.StageQuery;
import sluice.engine.transfer.FileSource;
import sluice.metadata.Job;
import sluice.metadata.Rule;
import sluice.metadata.RuleStore;
import sluice.sql.Mistake;
import sluice.sql.Spelling;
import sluice.sql.TableName;
import sluice.sql.template.RuleType;

/** Finds what would stop or spoil a run, without writing anything or waiting for a loader. */
public record Checker(Engine engine, Map<String, String> parameters) {

    /** @param rules how many rules were found to run */
    public record Report(int jobs, int rules, List<Finding> findings) {
        public Report with(List<Finding> more) {
            return new Report(
                    jobs, rules, Stream.concat(findings.stream(), more.stream()).toList());
        }

        public long errors() {
            return findings.stream().filter(Finding::error).count();
        }
    }

    public Report job(String name) {
        try (Session session = Session.begin(engine.database())) {
            return check(session, Engine.job(session, name));
        }
    }

    /** Every active job, the rules that no job applies, and the DBA's own rule types. */
    public Report everything() {
        List<Job> jobs;
        List<Finding> loose;
        try (Session session = Session.begin(engine.database())) {
            Engine.requireInstalled(session);
            jobs = session.metadata().jobs().all();
            loose = Stream.concat(rulesWithoutJob(session, jobs).stream(), ownTypes(session).stream())
                    .toList();
        }
        // A transaction for each job, so that no stage stays locked against TRUNCATE for longer than its own check.
        List<Report> reports =
                jobs.stream().filter(Job::active).map(job -> job(job.name())).toList();
        List<Finding> findings = new ArrayList<>(
                reports.stream().flatMap(report -> report.findings().stream()).toList());
        Set<String> reported =
                findings.stream().map(Finding::ruleId).filter(Objects::nonNull).collect(Collectors.toSet());
        loose.stream().filter(finding -> !reported.contains(finding.ruleId())).forEach(findings::add);
        return new Report(
                reports.size(), reports.stream().mapToInt(Report::rules).sum(), findings);
    }

    private Report check(Session session, Job job) {
        Findings findings = new Findings(job.name());
        List<Check> checks = new ArrayList<>();
        Dependencies.problem(session, job).ifPresent(problem -> findings.error(null, new Mistake(problem)));
        Runnable steps = () -> {
            RunValues values = RunValues.forTrial(session, job, parameters);
            Stage stage = new StageAccess(session, values).describe();
            checks.addAll(session.rehearse(() -> {
                JobRules rules = new JobRules(session, job).asWritten();
                rules.pendingNotice(stage).ifPresent(notice -> findings.warn(null, notice));
                Prepared prepared = Prepared.of(session, stage, values, rules.find(stage, findings), findings);
                if (Roles.mayRunJobs(session)) {
                    prepared = prepared.withLoad(session, values, findings);
                    prepared.inspect(findings);
                    if (job.fillsStage()) {
                        FileSource.of(session, job)
                                .flatMap(FileSource::obstacle)
                                .ifPresent(obstacle -> findings.warn(null, obstacle));
                        new StageQuery(session, values).inspect();
                    }
                } else {
                    findings.warn(
                            null,
                            "This login does not run jobs, so only the rules were checked, and not the outputs or the load.");
                }
                new Advice(session, prepared.plan(), findings).give();
                return prepared.plan().checks();
            }));
            checks.stream()
                    .filter(check -> !check.rule().examples().isEmpty())
                    .forEach(check -> tryExamples(session, check, checks, stage, values, findings));
        };
        findings.attempt(null, () -> session.attempt(steps))
                .flatMap(refusal -> refusal)
                .ifPresent(error -> findings.error(null, new Mistake(error.textWithoutValues())));
        return new Report(1, checks.size(), findings.all());
    }

    private void tryExamples(
            Session session, Check check, List<Check> all, Stage stage, RunValues values, Findings findings) {
        List<Rule> shapedBy = all.stream()
                .filter(other -> other.phase() == Check.Phase.SHAPE
                        && (check.phase() != Check.Phase.SHAPE || other.number() < check.number()))
                .map(Check::rule)
                .toList();
        findings.attempt(
                        check.rule(),
                        () -> new Examples(session, engine.tuning()).ofRule(check.rule(), shapedBy, stage, values))
                .ifPresent(wrong -> wrong.forEach(message -> findings.error(check.rule(), new Mistake(message))));
    }

    private static List<Finding> rulesWithoutJob(Session session, List<Job> jobs) {
        Findings findings = new Findings(null);
        RuleStore written = session.metadata().rules().asWritten();
        List<Rule> strays = JobRules.strays(session, written);
        List<String> stages = jobs.stream().map(Job::stageTable).toList();
        for (Rule rule : written.activeWithoutJob()) {
            TableName table = TableName.parse(rule.stageTable());
            if (strays.contains(rule)) {
                findings.error(
                        rule,
                        new Mistake("Its stage_table_name, " + rule.stageTable() + ", names no table."
                                + Spelling.didYouMean(rule.stageTable(), stages)));
            } else if (stages.stream().map(TableName::parse).noneMatch(stage -> mayBeOne(stage, table))) {
                findings.warn(rule, "No job has " + table + " as its stage, so the rule is never applied.");
            }
        }
        return findings.all();
    }

    private static boolean mayBeOne(TableName one, TableName other) {
        return one.unqualified().equals(other) || one.equals(other.unqualified());
    }

    private List<Finding> ownTypes(Session session) {
        Findings findings = new Findings(null);
        for (JsonNode definition : session.metadata().ruleTypes().own()) {
            String name = definition.path("dq_rule_type").asText();
            try {
                RuleType.of(definition)
                        .examples()
                        .forEach(example -> new Examples(session, engine.tuning())
                                .ofType(name, example)
                                .forEach(
                                        message -> findings.error(null, new Mistake(message).in("Rule type " + name))));
            } catch (Mistake mistake) {
                findings.error(null, mistake.in("Rule type " + name));
            }
        }
        return findings.all();
    }
}
