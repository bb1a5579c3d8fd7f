package sluice.engine.load;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import sluice.engine.db.Session;
import sluice.engine.load.LoadParameters.Mode;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Digest;
import sluice.engine.verdict.Workspace;
import sluice.metadata.Batch;
import sluice.metadata.LoadStore;
import sluice.metadata.LoadStore.Loaded;
import sluice.sql.Quote;

/**
 * What the warehouse already has of a batch. A delivery is a batch together with its repeats and, for an append, with
 * the batches that grew out of it because the stage was added to or corrected rather than reloaded.
 *
 * @param id the delivery's first run
 * @param overtaken whether a later delivery has been loaded, whose values this one must not overwrite
 */
record Delivery(Session session, Stage stage, long id, boolean isNew, boolean overtaken) {
    /** The hashes of the rows appended so far, with how many times each. */
    static final String APPENDED = "pg_temp.sluice_appended";

    private static final int MAX_WRITERS = 1000;
    private static final int ROWS_PER_CHUNK = 50_000;

    static Delivery of(Session session, Stage stage, LoadPlan plan, RunValues values, Batch batch) {
        LoadStore loads = session.metadata().loads();
        String job = values.job().name();
        Predicate<Loaded> counts =
                load -> !plan.created() && load.mode().equals(plan.mode().label());
        Optional<Loaded> latest = loads.latest(job, plan.table().toString()).filter(counts);
        Optional<Loaded> earlier =
                loads.latestOf(job, plan.table().toString(), batch).filter(counts);
        if (plan.mode() == Mode.APPEND) {
            earlier = earlier.or(() -> latest.filter(
                    load -> Objects.equals(load.batchId(), batch.id()) && grewFrom(session, stage, load)));
            earlier.ifPresent(load -> session.execute("CREATE TEMP TABLE %s (dq_hash, dq_times) ON COMMIT DROP AS %s"
                    .formatted(APPENDED, appended(load))));
        }
        long id = earlier.map(Loaded::delivery).orElse(values.runId());
        boolean overtaken = plan.mode() != Mode.APPEND
                && earlier.isPresent()
                && latest.filter(load -> load.delivery() != id).isPresent();
        return new Delivery(session, stage, id, earlier.isEmpty(), overtaken);
    }

    /** The stage still has a row that it had then, or has been reloaded with every row that was appended. */
    private static boolean grewFrom(Session session, Stage stage, Loaded load) {
        if (!stage.isCopy()
                && session.ask("count(*) > 0 FROM %s WHERE xmin = ANY (%s::xid[])"
                        .formatted(stage.from(), Quote.array(load.stageWriters())))) {
            return true;
        }
        String hash = Digest.ofRow(stage);
        // One row settles it for a new batch, which is nearly every batch.
        String hasOne =
                "count(*) > 0 FROM %s WHERE %s = (SELECT hashes[1] FROM dq.appended_rows WHERE delivery = %d LIMIT 1)"
                        .formatted(stage.from(), hash, load.delivery());
        String hasAll =
                "NOT EXISTS (SELECT unnest(hashes) FROM dq.appended_rows WHERE delivery = %d EXCEPT ALL SELECT %s FROM %s)"
                        .formatted(load.delivery(), hash, stage.from());
        return session.ask(hasOne) && session.ask(hasAll);
    }

    private static String appended(Loaded load) {
        return "SELECT hash, count(*) FROM dq.appended_rows, unnest(hashes) AS hash WHERE delivery = " + load.delivery()
                + " GROUP BY hash";
    }

    /** A FROM item, under the stage's alias, of the rows that passed, less those already appended. Equal rows are counted. */
    String rowsToLoad(String passed, boolean append) {
        String alias = Quote.identifier(stage.alias());
        if (isNew || !append) {
            return "(SELECT * FROM %s WHERE %s) AS %s".formatted(stage.from(), passed, alias);
        }
        return """
                (SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY dq_hash) AS dq_nth
                                FROM (SELECT *, %s AS dq_hash FROM %s WHERE %s) AS hashed) AS counted
                 LEFT JOIN %s USING (dq_hash) WHERE dq_nth > coalesce(dq_times, 0)) AS %s""".formatted(Digest.ofRow(stage), stage.from(), passed, APPENDED, alias);
    }

    /** Notes the rows that {@link #rowsToLoad} gave, and returns the transactions that wrote the stage's rows. */
    List<String> recordAppended(Workspace workspace, String passed, long rows) {
        workspace.store(
                "sluice_chunks",
                "hashes",
                "SELECT array_agg(hash) FROM (SELECT %s FROM %s OFFSET 0) AS taken (hash) GROUP BY hash %% %d"
                        .formatted(Digest.ofRow(stage), rowsToLoad(passed, true), 1 + rows / ROWS_PER_CHUNK));
        session.execute("INSERT INTO dq.appended_rows SELECT " + id + ", hashes FROM pg_temp.sluice_chunks");
        return stage.isCopy()
                ? List.of()
                : session.query(
                        "SELECT xmin FROM %s GROUP BY xmin ORDER BY age(xmin) LIMIT %d"
                                .formatted(stage.from(), MAX_WRITERS),
                        row -> row.getString(1));
    }
}
