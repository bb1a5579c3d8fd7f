package sluice.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.Engine;
import sluice.engine.RunReport;
import sluice.engine.authoring.Checker;
import sluice.engine.plan.Finding;
import sluice.metadata.Json;
import sluice.scheduler.Operator;
import sluice.sql.Place;

@Command(
        name = "check",
        description = "Validate jobs and rules, run their examples, and report every problem. Writes nothing.",
        footer = {
            "%nExits with 2 if there is an error, and 0 if there are only warnings.",
            "%nExamples:",
            "  sluice check",
            "  sluice check orders --json"
        })
final class CheckCommand extends Subcommand {
    @Parameters(
            paramLabel = "JOB",
            arity = "0..1",
            description = "The job to check. Default: all active jobs, and your own rule types.")
    @Nullable
    String job;

    @Mixin
    ParameterOption parameters;

    @Option(names = "--json", description = "Print one JSON object per problem, one per line.")
    boolean json;

    @Override
    public Integer call() {
        Engine engine = engine();
        Checker checker = new Checker(engine, parameters.values);
        Checker.Report report = (job == null ? checker.everything() : checker.job(job))
                .with(new Operator(engine.database()).scheduleErrors(job));
        report.findings().forEach(finding -> out().println(json ? json(finding) : text(finding)));
        if (!json) {
            out().println("%s, %s, %s."
                    .formatted(
                            TextTable.count(report.jobs(), "job"),
                            TextTable.count(report.errors(), "error"),
                            TextTable.count(report.findings().size() - report.errors(), "warning")));
        }
        return report.errors() > 0 ? RunReport.Ending.MISTAKE.exitCode() : 0;
    }

    private static String text(Finding finding) {
        return level(finding) + ": " + (finding.job() == null ? "" : "job " + finding.job() + ": ")
                + finding.describe();
    }

    private static ObjectNode json(Finding finding) {
        ObjectNode json = Json.object()
                .put("level", level(finding))
                .put("job", finding.job())
                .put("dq_rule_id", finding.ruleId())
                .put("message", finding.message());
        Place place = finding.place();
        return place == null
                ? json
                : json.put("field", place.field()).put("line", place.line()).put("column", place.column());
    }

    private static String level(Finding finding) {
        return finding.error() ? "error" : "warning";
    }
}
