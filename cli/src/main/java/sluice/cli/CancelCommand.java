package sluice.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sluice.metadata.RunStatus;
import sluice.scheduler.Operator;

@Command(
        name = "cancel",
        description = "Stop a job's run, in whichever process, and drop its waiting requests and retries.",
        footer = {"%nExample:", "  sluice cancel orders"})
final class CancelCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", description = "The job to cancel. Its schedule goes on.")
    String job;

    @Override
    public Integer call() {
        Operator.Cancelled cancelled = new Operator(engine().database()).cancel(job);
        RunStatus status = cancelled.status();
        if (status == null) {
            out().println(job + " is not running. Dropped " + TextTable.count(cancelled.requests(), "request") + ".");
            return 0;
        }
        String fate = switch (status) {
            case FAILED -> "was cancelled. Nothing was changed.";
            case RUNNING -> "has been told to stop, and will roll back when its work ends.";
            case PUBLISHED, HELD -> "had already finished: " + status.label() + ".";
        };
        out().println("Run " + cancelled.runId() + " of " + job + " " + fate);
        return 0;
    }
}
