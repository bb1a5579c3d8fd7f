package sluice.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.authoring.Trial;
import sluice.engine.authoring.TrialRequest;
import sluice.metadata.Json;
import sluice.sql.Mistake;

@Command(
        name = "try",
        description = "Show what a job's rules would reject: counts, times and sample rows. Commits nothing.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  sluice try orders",
            "  sluice try orders --rule ORD-QTY --sample 5%%",
            "  sluice try orders --sql \"quantity::int > 500\"",
            "  sluice try orders --type Range --rule-params '{\"column\": \"price\", \"min\": 0}'"
        })
final class TryCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", description = "An etl_job_name from dq.etl_rt_daily_jobs.")
    String job;

    @Option(names = "--rule", paramLabel = "ID", description = "Only this rule. May be repeated.")
    List<String> rules = new ArrayList<>();

    @Option(names = "--sql", paramLabel = "TEXT", description = "The dq_rule of a rule that is not saved.")
    @Nullable
    String sql;

    @Option(names = "--type", paramLabel = "TYPE", description = "Its dq_rule_type. Default: Row_Level_DQ_Reject.")
    @Nullable
    String type;

    @Option(names = "--rule-params", paramLabel = "JSON", description = "Its rule_params.")
    @Nullable
    String ruleParameters;

    @Option(
            names = "--sample",
            paramLabel = "SIZE",
            description = "Use a random sample: about so many rows (10000) or a share (5%%).")
    @Nullable
    String sample;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the sample. Default: 1.")
    int seed = 1;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "Failing rows to show for each rule, up to 1000. Default: 3.")
    int rows = 3;

    @Mixin
    ParameterOption parameters;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    public Integer call() {
        if (rows < 0 || rows > 1000) {
            throw new Mistake("--rows must be from 0 to 1000.");
        }
        TrialRequest request = new TrialRequest(job, parameters.values, rules, draft(), sample(), rows);
        Trial.Report report;
        try (Interruption interruption = new Interruption();
                ProgressLine progress = new ProgressLine(err(), job)) {
            report = new Trial(engine(), request).run(progress, interruption.cancellation());
        }
        report.notice().ifPresent(err()::println);
        TrialPrinter printer = new TrialPrinter(request, report);
        out().println(json ? printer.json() : printer.text());
        return 0;
    }

    private TrialRequest.@Nullable Draft draft() {
        if (sql == null && type == null && ruleParameters == null) {
            return null;
        }
        try {
            JsonNode given = Json.parse(Objects.requireNonNullElse(ruleParameters, "{}"));
            if (!given.isObject()) {
                throw new Mistake("--rule-params must be a JSON object.");
            }
            return new TrialRequest.Draft(Objects.requireNonNullElse(type, "Row_Level_DQ_Reject"), sql, given);
        } catch (IllegalArgumentException e) {
            throw new Mistake("--rule-params is not JSON: " + e.getMessage());
        }
    }

    private TrialRequest.@Nullable Sample sample() {
        if (sample == null) {
            return null;
        }
        if (!sample.matches("(?!0*[.]?0*%?$)([0-9]+|(100|[0-9]{0,2}([.][0-9]+)?)%)")) {
            throw new Mistake("--sample must be a number of rows, such as 10000, or a share, such as 5%.");
        }
        return new TrialRequest.Sample(Double.parseDouble(sample.replace("%", "")), sample.endsWith("%"), seed);
    }
}
