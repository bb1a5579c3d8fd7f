package sluice.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.logging.Level;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;
import sluice.engine.Failure;
import sluice.engine.RunReport;
import sluice.engine.db.Session;

/** The sluice command. */
@Command(
        name = "sluice",
        description =
                "Applies data-quality rules to PostgreSQL stage tables, and routes each row to the DQ-stage or the rejects.",
        subcommands = {
            DemoCommand.class,
            InitCommand.class,
            CheckCommand.class,
            TryCommand.class,
            ProfileCommand.class,
            SuggestCommand.class,
            RunCommand.class,
            ExplainCommand.class,
            ApproveCommand.class,
            CorrectCommand.class,
            DismissCommand.class,
            MatchCommand.class,
            ReplayCommand.class,
            ImportCommand.class,
            ExportCommand.class,
            ServeCommand.class,
            StatusCommand.class,
            ReportCommand.class,
            StoryCommand.class,
            CancelCommand.class,
            PauseCommand.class,
            PauseCommand.Resume.class,
            VerifyCommand.class,
            PurgeCommand.class,
            EraseCommand.class,
            RulesCommand.class,
            KnowledgeCommand.class,
            DbCommand.class,
        },
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:published; rejected rows are normal",
            "1:held by a threshold or a batch rule",
            "2:a mistake in the call, a job or a rule",
            "3:a database or system fault",
            "4:the job is already running"
        },
        footer = {
            "%nExamples:",
            "  sluice demo",
            "  sluice init --db postgresql://etl@localhost/warehouse",
            "  sluice run orders --param max_quantity=800"
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    @Option(
            names = "--db",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "A postgresql:// or JDBC URL. Default: SLUICE_DB_URL, else the embedded server.")
    @Nullable
    String url;

    private Main() {}

    @Option(
            names = {"-v", "--verbose"},
            scope = ScopeType.INHERIT,
            description = "Print each SQL statement and its time on stderr.")
    void verbose(boolean on) {
        Session.LOG.setLevel(on ? Level.FINE : Level.OFF);
        Session.LOG.setFilter(statement -> {
            System.err.println(statement.getMessage());
            return false;
        });
    }

    public static void main(String[] arguments) {
        // Counts and generated SQL must not take on another locale's digits or letter case.
        Locale.setDefault(Locale.ROOT);
        // Its warnings quote the argument, which may be a row's value or a password.
        CommandLine.tracer().setLevel(CommandLine.TraceLevel.OFF);
        CommandLine command = new CommandLine(new Main())
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, ignored) -> misuse(mistake))
                .setExecutionExceptionHandler((thrown, failed, parsed) -> fail(thrown, failed));
        command.getCommandSpec().version("sluice " + Main.class.getPackage().getImplementationVersion());
        int exitCode;
        try {
            exitCode = command.execute(arguments);
        } catch (OutOfMemoryError | StackOverflowError e) {
            // The JVM would exit with 1, which means held.
            exitCode = fail(e, command);
        }
        System.exit(exitCode);
    }

    private static int misuse(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        PrintWriter err = command.getErr();
        err.println("sluice: " + DatabaseUrl.withoutPasswords(String.valueOf(mistake.getMessage())));
        UnmatchedArgumentException.printSuggestions(mistake, err);
        err.println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        return RunReport.Ending.MISTAKE.exitCode();
    }

    private static int fail(Throwable thrown, CommandLine command) {
        Failure failure = Failure.of(thrown);
        command.getErr().println("sluice: " + failure.message());
        return failure.ending().exitCode();
    }
}
