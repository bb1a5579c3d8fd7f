package sluice.cli;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;
import sluice.engine.report.Coverage;
import sluice.engine.report.HtmlReport;
import sluice.engine.report.JUnitReport;
import sluice.sql.Mistake;

@Command(
        name = "report",
        description = "Write a report on a run or a period, as one HTML page or as JUnit XML.",
        footer = {
            "%nExamples:",
            "  sluice report --run 42 -o run.html",
            "  sluice report orders --from 2026-01-01 --to 2026-03-31 -o quarter.html",
            "  sluice report --run 42 --format junit -o sluice.xml"
        })
final class ReportCommand extends Subcommand {
    private static final DateTimeFormatter DATE = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("-MM-dd")
            .toFormatter()
            .withResolverStyle(ResolverStyle.STRICT);

    @Parameters(paramLabel = "JOB", description = "The jobs. Default: all.")
    List<String> jobs = new ArrayList<>();

    @Option(names = "--run", paramLabel = "N", description = "One run, by its run_id, in place of jobs and a period.")
    @Nullable
    Long runId;

    @Option(names = "--from", paramLabel = "DATE", description = "The first run_date. Default: the period has 30 days.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last run_date. Default: today.")
    @Nullable
    String to;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "html or junit. Default: junit for a .xml file, else html.")
    @Nullable
    String format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: stdout.")
    @Nullable
    Path file;

    @Override
    public Integer call() {
        if (runId != null && (!jobs.isEmpty() || from != null || to != null)) {
            throw new Mistake("--run names one run. Leave out the jobs, --from and --to.");
        }
        if (format != null && !format.matches("(?i)html|junit")) {
            throw new Mistake("--format is html or junit, not " + format + ".");
        }
        boolean junit = format == null ? String.valueOf(file).endsWith(".xml") : format.equalsIgnoreCase("junit");
        try (Session session = Session.snapshot(engine().database(), new Cancellation())) {
            Coverage coverage = runId != null
                    ? Coverage.run(session, runId)
                    : Coverage.period(session, jobs, date("--from", from), date("--to", to));
            write(
                    file,
                    out -> (junit
                                    ? new JUnitReport(session, coverage).write(out)
                                    : new HtmlReport(session, coverage).write(out))
                            .forEach(notice -> err().println("sluice: " + notice)));
        }
        return 0;
    }

    private static @Nullable LocalDate date(String option, @Nullable String text) {
        try {
            return text == null ? null : LocalDate.parse(text, DATE);
        } catch (DateTimeParseException e) {
            throw new Mistake(option + " takes a date such as 2026-03-31, not " + text + ".");
        }
    }
}
