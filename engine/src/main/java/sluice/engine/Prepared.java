package sluice.engine;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sluice.engine.db.Session;
import sluice.engine.load.Load;
import sluice.engine.plan.Check;
import sluice.engine.plan.Findings;
import sluice.engine.plan.JobRules;
import sluice.engine.plan.Masking;
import sluice.engine.plan.Plan;
import sluice.engine.plan.Planner;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.publish.FurtherTables;
import sluice.engine.publish.Publisher;
import sluice.engine.verdict.Workspace;
import sluice.metadata.Rule;
import sluice.sql.Placeholders;

/** A job with its plan made and its outputs inspected: the start that run, explain, check and try have in common. */
public record Prepared(
        Plan plan, Workspace workspace, Publisher publisher, Optional<Load> load, List<String> unusedParameters) {

    public static Prepared of(Session session, Stage stage, RunValues values, Findings findings) {
        return of(session, stage, values, new JobRules(session, values.job()).find(stage, findings), findings)
                .withLoad(session, values, findings);
    }

    public static Prepared of(Session session, Stage stage, RunValues values, List<Rule> rules, Findings findings) {
        Workspace workspace = Workspace.create(session, stage);
        new Masking(values.job()).inspect(session, stage, findings);
        Planner planner = new Planner(workspace, values, findings);
        Plan plan = planner.plan(stage, rules);
        Publisher publisher = new Publisher(
                session, plan.job(), plan.stage(), plan.checks().stream().anyMatch(Check::marksWarnings));
        return new Prepared(plan, workspace, publisher, Optional.empty(), planner.unusedOverrides());
    }

    public Prepared withLoad(Session session, RunValues values, Findings findings) {
        if (values.job().load().isEmpty()) {
            return this;
        }
        List<String> usedByLoad = Placeholders.namesIn(values.job().load().toString());
        return findings.attempt(
                        null, () -> new Load(session, plan, values, publisher.dqStageTable(), publisher.rejectTable()))
                .map(planned -> {
                    planned.warnings().forEach(warning -> findings.warn(null, warning));
                    return new Prepared(
                            plan.with(planned.check()),
                            workspace,
                            publisher,
                            Optional.of(planned),
                            unusedParameters.stream()
                                    .filter(name -> !usedByLoad.contains(name))
                                    .toList());
                })
                .orElse(this);
    }

    public FurtherTables furtherTables() {
        return new FurtherTables(workspace, plan);
    }

    /** Reports what would go wrong with the outputs, before any time is spent on checking rows. */
    public void inspect(Findings findings) {
        publisher.inspect(findings);
        furtherTables()
                .inspect(
                        Stream.concat(
                                        Stream.of(publisher.dqStageTable(), publisher.rejectTable()),
                                        load.stream().map(Load::table))
                                .toList(),
                        findings);
    }

    public List<String> notices() {
        List<String> usedByQuery =
                Placeholders.namesIn(String.valueOf(plan.job().stageQuery()));
        return unusedParameters.stream()
                .filter(name -> !usedByQuery.contains(name))
                .map(name -> "No rule of this job uses --param " + name + ".")
                .toList();
    }
}
