package sluice.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.RunRequest;

@Command(
        name = "replay",
        description = "Check a job's open rejects again, with their corrections, and release those that now pass.",
        footer = {"%nExamples:", "  sluice replay orders --dry-run", "  sluice replay orders"})
final class ReplayCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", description = "An etl_job_name from dq.etl_rt_daily_jobs.")
    String job;

    @Mixin
    ParameterOption parameters;

    @Option(names = "--dry-run", description = "Say what would be released, and change nothing.")
    boolean dryRun;

    @Option(names = "--json", description = "Print the result as a JSON object.")
    boolean json;

    @Override
    public Integer call() {
        return runNow(engine(), RunRequest.replay(job, parameters.values, dryRun), json);
    }
}
