package sluice.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.profile.Profiler;

@Command(
        name = "profile",
        description = "Show statistics for each column of a table or view, and keep them.",
        sortOptions = false,
        footer = {"%nExamples:", "  sluice profile stage.orders", "  sluice profile stage.orders --exact --json"})
final class ProfileCommand extends Subcommand {
    @Parameters(paramLabel = "TABLE", description = "A table or view, written as in SQL.")
    String table;

    @Option(names = "--exact", description = "Count distinct and unique values in full, however large the table.")
    boolean exact;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    public Integer call() {
        Profiler.Report report;
        try (Interruption interruption = new Interruption();
                ProgressLine progress = new ProgressLine(err(), table)) {
            report = new Profiler(engine(), exact).run(table, progress, interruption.cancellation());
        }
        out().println(json ? report.profile().json() : new ProfilePrinter(report.profile()).text());
        report.notice().ifPresent(err()::println);
        return 0;
    }
}
