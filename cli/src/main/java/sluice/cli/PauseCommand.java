package sluice.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sluice.scheduler.Operator;

@Command(
        name = "pause",
        description = "Keep the scheduler from starting jobs. A run in progress goes on, and sluice run still works.",
        footer = {"%nExample:", "  sluice pause orders"})
class PauseCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", arity = "1..*", description = "An etl_job_name from dq.etl_rt_daily_jobs.")
    List<String> jobs;

    @Command(
            name = "resume",
            description = "Let the scheduler start paused jobs again. Times missed meanwhile are not made up.",
            footer = {"%nExample:", "  sluice resume orders"})
    static final class Resume extends PauseCommand {
        @Override
        public Integer call() {
            return setPaused(false, "Resumed %s.%n", "%s was not paused.%n");
        }
    }

    @Override
    public Integer call() {
        return setPaused(true, "Paused %s.%n", "%s was already paused.%n");
    }

    final int setPaused(boolean paused, String done, String needless) {
        List<String> changed = new Operator(engine().database()).setPaused(jobs, paused);
        jobs.forEach(job -> out().printf(changed.contains(job) ? done : needless, job));
        return 0;
    }
}
