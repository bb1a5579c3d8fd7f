package sluice.engine.load;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import sluice.engine.db.Session;
import sluice.engine.load.LoadParameters.Mode;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Digest;
import sluice.engine.verdict.Workspace;
import sluice.metadata.Batch;
import sluice.metadata.LoadStore;
import sluice.metadata.LoadStore.Loaded;
import sluice.metadata.LoadStore.Route;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/**
 * What the warehouse already has of a batch. A delivery is a batch together with its repeats and, for an append, with
 * the batches that grew out of it because the stage was added to or corrected rather than reloaded.
 *
 * @param id the delivery's first run
 * @param columns the stage's columns at that run, by which its rows are recognised
 * @param overtaken whether a later delivery has been loaded, whose values this one must not overwrite
 */
record Delivery(Session session, Stage stage, long id, List<String> columns, boolean isNew, boolean overtaken) {
    /** The hashes of the rows appended so far, by runs or replays, with how many times each. */
    static final String APPENDED = "pg_temp.sluice_appended";

    private static final int MAX_WRITERS = 1000;
    private static final int ROWS_PER_CHUNK = 50_000;

    static Delivery first(Session session, Stage stage, long runId) {
        return new Delivery(session, stage, runId, stage.origin().table().columnNames(), true, false);
    }

    static Delivery of(Session session, Stage stage, LoadPlan plan, Route route, long runId, Batch batch) {
        LoadStore loads = session.metadata().loads();
        Optional<Loaded> latest = plan.created() ? Optional.empty() : loads.latest(route);
        Optional<Loaded> same = latest.flatMap(any -> loads.latestOf(route, batch));
        Function<Loaded, Delivery> resumed = load -> new Delivery(
                session,
                stage,
                load.delivery(),
                load.hashedColumns(),
                false,
                plan.mode() != Mode.APPEND && latest.orElseThrow().delivery() != load.delivery());
        Optional<Delivery> earlier = same.map(resumed);
        if (plan.mode() == Mode.APPEND) {
            earlier = earlier.or(() -> latest.filter(
                            load -> batch.id() == null || batch.id().equals(load.batchId()))
                    .filter(load -> resumed.apply(load).hasGrown(load.stageWriters()))
                    .map(resumed));
            earlier.ifPresent(Delivery::recallAppended);
        }
        return earlier.orElseGet(() -> first(session, stage, runId));
    }

    /** The stage still has a row that it had then, or has been reloaded with every row that was appended. */
    private boolean hasGrown(List<String> writers) {
        if (!stage.origin().isCopy()
                && session.ask("count(*) > 0 FROM %s WHERE xmin = ANY (%s::xid[])"
                        .formatted(stage.origin().from(), Quote.array(writers)))) {
            return true;
        }
        // One row settles it for a new batch, which is nearly every batch.
        String source = Digest.ofText(stage.alias(), columns);
        return stage.origin().table().columnNames().containsAll(columns)
                && session.ask(
                        "count(*) > 0 FROM %s WHERE %s = (SELECT hashes[1] FROM dq.appended_rows WHERE delivery = %d AND NOT are_corrected LIMIT 1)"
                                .formatted(stage.origin().from(), source, id))
                && session.ask(
                        "NOT EXISTS (SELECT unnest(hashes) FROM dq.appended_rows WHERE delivery = %d AND NOT are_corrected EXCEPT ALL SELECT %s FROM %s)"
                                .formatted(id, source, stage.origin().from()));
    }

    private void recallAppended() {
        if (!stage.origin().table().columnNames().containsAll(columns)) {
            throw new Mistake(
                    stage.name() + " still has rows that run " + id + " appended, but has lost a column since, so"
                            + " they cannot be told from new ones. Empty the stage, or append every row with --batch.");
        }
        session.execute("""
                CREATE TEMP TABLE %s (dq_hash, dq_times) ON COMMIT DROP AS
                SELECT hash, count(*) FROM dq.appended_rows, unnest(hashes) AS hash WHERE delivery = %d GROUP BY hash""".formatted(APPENDED, id));
    }

    String hash() {
        return Digest.ofText(stage.alias(), columns, stage::originalOf);
    }

    /** A FROM item, under the stage's alias, of the rows that passed, less those already appended. Equal rows are counted. */
    String rowsToLoad(String passed, Mode mode) {
        String alias = Quote.identifier(stage.alias());
        if (isNew || mode != Mode.APPEND) {
            return "(SELECT * FROM %s WHERE %s) AS %s".formatted(stage.from(), passed, alias);
        }
        return """
                (SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY dq_hash) AS dq_nth
                                FROM (SELECT *, %s AS dq_hash FROM %s WHERE %s) AS hashed) AS counted
                 LEFT JOIN %s USING (dq_hash) WHERE dq_nth > coalesce(dq_times, 0)) AS %s""".formatted(hash(), stage.from(), passed, APPENDED, alias);
    }

    /** A query for each hash, with how many more such rows the warehouse has than have passed. */
    String copiesBeyond(String passed) {
        return """
            SELECT dq_hash, dq_times - coalesce(dq_passed, 0) FROM %s
            LEFT JOIN (SELECT %s, count(*) FROM %s WHERE %s GROUP BY 1) AS good (dq_hash, dq_passed) USING (dq_hash)""".formatted(APPENDED, hash(), stage.from(), passed);
    }

    /** Notes the rows that {@link #rowsToLoad} gave, and returns the transactions that wrote the stage's rows. */
    List<String> recordAppended(Workspace workspace, String passed, long rows) {
        workspace.store(
                "sluice_chunks",
                "hashes",
                "SELECT array_agg(hash) FROM (SELECT %s FROM %s OFFSET 0) AS taken (hash) GROUP BY hash %% %d"
                        .formatted(hash(), rowsToLoad(passed, Mode.APPEND), 1 + rows / ROWS_PER_CHUNK));
        session.execute("INSERT INTO dq.appended_rows SELECT " + id + ", hashes FROM pg_temp.sluice_chunks");
        return stage.origin().isCopy()
                ? List.of()
                : session.query(
                        "SELECT xmin FROM %s GROUP BY xmin ORDER BY age(xmin) LIMIT %d"
                                .formatted(stage.origin().from(), MAX_WRITERS),
                        row -> row.getString(1));
    }
}
