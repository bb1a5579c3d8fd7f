package sluice.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sluice.engine.Engine;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.sql.Mistake;
import sluice.sql.Quote;

@Command(
        name = "story",
        description =
                "Tell why a row was rejected, what has happened to it since, and whether it reached the warehouse.",
        footer = {"%nExample:", "  sluice story orders 17"})
final class StoryCommand extends Subcommand {
    private static final int LONGEST_DETAIL = 2000;

    @Parameters(index = "0", paramLabel = "JOB")
    String job;

    @Parameters(index = "1", paramLabel = "ID", description = "The row's dq_reject_id.")
    long id;

    @Option(
            names = "--run",
            paramLabel = "N",
            description = "The run that rejected it, where the job has had several reject tables.")
    @Nullable
    Long runId;

    @Override
    public Integer call() {
        try (Session session = Session.begin(engine().database())) {
            Engine.requireInstalled(session);
            session.query(
                            """
                            SELECT concat_ws(', ', to_char(happened_at AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS "UTC"'),
                                             concat('reject ' || dq_reject_id || ' ', event), 'run ' || run_id, 'by ' || done_by), detail
                            FROM dq.reject_story(%s, %d, %s)""".formatted(Quote.literal(job), id, runId),
                            row -> TextTable.fit(row.getString(1), LONGEST_DETAIL) + "\n    "
                                    + TextTable.fit(row.getString(2), LONGEST_DETAIL))
                    .forEach(out()::println);
        } catch (DatabaseError error) {
            // The function's own words, for a job or reject that is not there.
            throw error.isAny("42704") ? new Mistake(error.fullText().replaceFirst("\\.\\.$", ".")) : error;
        }
        return 0;
    }
}
