package sluice.cli;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.Engine;
import sluice.engine.db.Session;
import sluice.engine.seal.Retention;
import sluice.metadata.Job;

@Command(
        name = "purge",
        description = "Delete closed rejects that are older than their job's reject_retention. Open ones always stay.",
        footer = {"%nExample:", "  sluice purge orders --older-than '1 year' --dry-run"})
final class PurgeCommand extends Subcommand {
    @Parameters(paramLabel = "JOB", description = "Default: every job.")
    List<String> jobs = List.of();

    @Option(
            names = "--older-than",
            paramLabel = "INTERVAL",
            description = "In place of reject_retention, such as '90 days'.")
    @Nullable
    String olderThan;

    @Option(names = "--dry-run", description = "Count them, and delete nothing.")
    boolean dryRun;

    @Override
    public Integer call() {
        DataSource database = engine().database();
        int exitCode = 0;
        for (String job : names(database)) {
            try (Session session = Session.begin(database)) {
                Optional<Retention.Purged> purged = new Retention(session).purge(job, olderThan, dryRun);
                session.commit();
                out().println(job + ": "
                        + purged.map(done -> (dryRun ? "would purge " : "purged ")
                                        + TextTable.count(done.rows(), "reject") + ".")
                                .orElse("keeps all its rejects. Set its reject_retention, or give --older-than."));
                Optional<String> warning = purged.flatMap(Retention.Purged::warning);
                if (warning.isPresent()) {
                    err().println("sluice: job " + job + ": " + warning.get());
                    exitCode = 1;
                }
            }
        }
        return exitCode;
    }

    private List<String> names(DataSource database) {
        try (Session session = Session.begin(database)) {
            Engine.requireInstalled(session);
            Stream<Job> named = jobs.isEmpty()
                    ? session.metadata().jobs().all().stream()
                    : jobs.stream().map(job -> Engine.job(session, job));
            return named.map(Job::name).toList();
        }
    }
}
