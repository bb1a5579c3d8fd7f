package sluice.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.rejects.Stewardship;

/** What correct and dismiss share: which rejects, and why. */
abstract class RejectsCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", description = "An etl_job_name from dq.etl_rt_daily_jobs.")
    String job;

    @Option(names = "--id", split = ",", paramLabel = "N", description = "A dq_reject_id. May be repeated.")
    List<Long> ids = new ArrayList<>();

    @Option(names = "--run", paramLabel = "N", description = "Only the rejects of this run, which may be a held one.")
    @Nullable
    Long run;

    @Option(names = "--rule", paramLabel = "ID", description = "Only the rejects that broke this rule.")
    @Nullable
    String rule;

    @Option(
            names = "--where",
            paramLabel = "SQL",
            description = "Only the rejects that meet this condition, as they arrived.")
    @Nullable
    String where;

    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why, for the record.")
    String reason = "";

    @Option(names = "--dry-run", description = "Count the rejects, and change nothing.")
    boolean dryRun;

    Stewardship stewardship() {
        return new Stewardship(engine(), job, new Stewardship.Choice(ids, run, rule, where), reason);
    }

    int report(long rejects, String done, String next) {
        if (rejects == 0) {
            out().println("No open reject of " + job + " fits. Nothing was changed. A held run's need --run.");
        } else {
            out().println(TextTable.count(rejects, "reject")
                    + (dryRun ? " would be " + done + "." : " " + done + "." + next));
        }
        return 0;
    }
}
