package sluice.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.Engine;

@Command(
        name = "approve",
        description = "Approve a held run, and run its batch again so that it is published.",
        footer = {"%nExample:", "  sluice approve 41 --reason 'The supplier confirms the short delivery'"})
final class ApproveCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", description = "The run_id of a held run.")
    long run;

    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why, for the record.")
    String reason = "";

    @Option(
            names = "--name",
            paramLabel = "PERSON",
            description = "Who approves, if the login is shared. The login is always recorded.")
    @Nullable
    String person;

    @Option(names = "--json", description = "Print the new run as a JSON object.")
    boolean json;

    @Override
    public Integer call() {
        Engine engine = engine();
        return runNow(engine, engine.approve(run, reason, person), json);
    }
}
