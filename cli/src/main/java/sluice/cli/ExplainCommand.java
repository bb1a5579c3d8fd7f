package sluice.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import sluice.engine.RunRequest;

@Command(
        name = "explain",
        description = "Print the SQL that a run of a job would send. Changes nothing.",
        footer = {"%nExample:", "  sluice explain orders --param max_quantity=800"})
final class ExplainCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", description = "An etl_job_name from dq.etl_rt_daily_jobs.")
    String job;

    @Mixin
    ParameterOption parameters;

    @Override
    public Integer call() {
        out().println(engine().explain(new RunRequest(job, parameters.values, null)));
        return 0;
    }
}
