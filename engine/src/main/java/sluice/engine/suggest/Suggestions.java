package sluice.engine.suggest;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sluice.engine.Engine;
import sluice.engine.db.Catalog;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.plan.JobRules;
import sluice.engine.plan.Stage;
import sluice.metadata.RowCounts;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.TableName;

/**
 * The rules proposed for a table.
 *
 * @param counts what they would do together, with no other rule
 */
public record Suggestions(TableName table, RowCounts counts, List<Suggestion> rules) {

    /** @param kept the proposals left out, because the table has or had such a rule */
    public record Applied(String job, boolean jobCreated, int saved, int kept, Optional<String> notice) {}

    /** Saves the rules, and creates a job if the table has none. It changes no rule, and brings back no deleted one. */
    public Applied apply(Engine engine) {
        if (rules.isEmpty()) {
            throw new Mistake("There is no rule to save for " + table + ". Load more rows, or write a rule by hand.");
        }
        try (Session session = Session.begin(engine.database())) {
            session.execute("SELECT pg_advisory_xact_lock(hashtextextended('sluice suggest', 0))");
            String onTable =
                    "parse_ident(stage_table_name) IN (parse_ident(%s), CASE WHEN to_regclass(%s) = to_regclass(%1$s) THEN parse_ident(%2$s) END)"
                            .formatted(
                                    Quote.literal(table.sql()),
                                    Quote.literal(table.unqualified().sql()));
            List<Suggestion> wanted = rules.stream()
                    .filter(each -> !session.ask(Scripts.read(
                            Suggestions.class,
                            "is-covered",
                            Quote.literal(each.rule().id()),
                            onTable,
                            Quote.literal(each.rule().type()),
                            Quote.literal(each.rule().parameters().toString()))))
                    .toList();
            int saved = (int) wanted.stream()
                    .mapToLong(each -> session.execute(each.insert()))
                    .sum();
            Optional<String> existing = session
                    .query(
                            "SELECT etl_job_name FROM dq.etl_rt_daily_jobs WHERE " + onTable + " ORDER BY 1",
                            row -> row.getString(1))
                    .stream()
                    .findFirst();
            String job = existing.orElseGet(() -> createJob(session));
            Optional<String> notice = new JobRules(session, Engine.job(session, job))
                    .pendingNotice(Stage.of(new Catalog(session).require(table)));
            session.commit();
            return new Applied(job, existing.isEmpty(), saved, rules.size() - saved, notice);
        }
    }

    private String createJob(Session session) {
        String name = Stream.of(table.table(), table.toString())
                .filter(free -> session.metadata().jobs().find(free).isEmpty())
                .findFirst()
                .orElseThrow(() -> new Mistake(
                        "Job " + table + " checks another table. Create a job for " + table + ", then try again."));
        session.execute("INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name) VALUES (%s, %s)"
                .formatted(Quote.literal(name), Quote.literal(table.toString())));
        return name;
    }
}
