package sluice.cli;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.Engine;
import sluice.engine.Failure;
import sluice.engine.Pipeline;
import sluice.engine.RunReport;
import sluice.engine.RunRequest;
import sluice.sql.Mistake;

@Command(
        name = "run",
        description = "Run jobs now: check, flag and route their stage tables. Parents go first.",
        footer = {
            "%nExamples:",
            "  sluice run orders",
            "  sluice run --group sales --json",
            "  sluice run orders --param max_quantity=800 --param run_date=2024-03-31"
        })
final class RunCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", description = "An etl_job_name from dq.etl_rt_daily_jobs.")
    List<String> jobs = new ArrayList<>();

    @Option(names = "--group", paramLabel = "GROUP", description = "Run the active jobs with this app_group_name.")
    List<String> groups = new ArrayList<>();

    @Mixin
    ParameterOption parameters;

    @Mixin
    WorkersOption workers;

    @Option(
            names = "--batch",
            paramLabel = "ID",
            description = "Name this delivery, to tell it from an earlier one with the same content.")
    @Nullable
    String batch;

    @Option(names = "--json", description = "Print one JSON object per job, one per line.")
    boolean json;

    @Override
    public Integer call() {
        if (jobs.isEmpty() && groups.isEmpty()) {
            throw new Mistake("Name a job or a --group to run. See: sluice run --help");
        }
        try (Interruption interruption = new Interruption()) {
            List<Pipeline.Step> steps;
            try {
                steps = start(interruption);
            } catch (RuntimeException e) {
                if (!json || jobs.isEmpty()) {
                    throw e;
                }
                // A caller that reads JSON expects a line for each job, even if none could start.
                Failure failure = Failure.of(e);
                jobs.stream()
                        .distinct()
                        .forEach(job -> print(new RunReport(
                                RunRequest.of(job),
                                null,
                                failure.ending(),
                                failure.message(),
                                null,
                                Duration.ZERO,
                                failure.transientFault(),
                                null,
                                null)));
                return failure.ending().exitCode();
            }
            return await(steps);
        }
    }

    private List<Pipeline.Step> start(Interruption interruption) {
        Engine engine = engine();
        Set<String> names = new LinkedHashSet<>(jobs);
        groups.forEach(group -> names.addAll(engine.jobsIn(group)));
        return new Pipeline(engine, workers.count(), interruption.cancellation())
                .start(names.stream()
                        .map(job -> new RunRequest(job, parameters.values, batch))
                        .toList());
    }

    private int await(List<Pipeline.Step> steps) {
        int exitCode = 0;
        for (Pipeline.Step step : steps) {
            RunReport report;
            try (ProgressLine progress = new ProgressLine(err(), step.job())) {
                report = step.await(progress);
            }
            print(report);
            exitCode = Math.max(exitCode, report.exitCode());
        }
        return exitCode;
    }

    private void print(RunReport report) {
        new RunPrinter(out(), err()).print(report, json);
    }
}
