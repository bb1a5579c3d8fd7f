package sluice.engine.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import sluice.engine.db.Session;
import sluice.engine.load.LoadParameters.Mode;
import sluice.engine.plan.ColumnFeed;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.rejects.Candidates;
import sluice.engine.rejects.RowKey;
import sluice.engine.verdict.Digest;
import sluice.engine.verdict.Evaluator;
import sluice.engine.verdict.Verdicts;
import sluice.metadata.LoadStore;
import sluice.sql.Quote;

/**
 * The warehouse load as a replay makes it. It adds and updates but never deletes, and leaves out the SQL of before,
 * which may clear the way for a whole batch.
 */
public final class Readmission {
    private final Load load;
    private final Session session;
    private final Stage stage;
    private final LoadPlan plan;
    private final RunValues values;
    private final LoadStore.Route route;

    Readmission(Load load, Session session, Stage stage, LoadPlan plan, RunValues values, LoadStore.Route route) {
        this.load = load;
        this.session = session;
        this.stage = stage;
        this.plan = plan;
        this.values = values;
        this.route = route;
    }

    public Optional<RowKey> key() {
        return plan.rowKey(stage);
    }

    public void takeTurn() {
        load.takeTurn();
    }

    /** Conditions on a reject of these runs, each with the reason why the warehouse must then not get it. */
    public Map<String, String> bars(List<RowKey> deDupeKeys, List<Long> runs) {
        LoadStore loads = session.metadata().loads();
        String latest = "dq_run_id = " + loads.latestRunInto(route);
        Map<String, String> bars = new LinkedHashMap<>();
        if (plan.mode() == Mode.REPLACE) {
            bars.put("NOT " + latest, "a later batch has replaced the content of " + plan.table());
        } else if (plan.mode() != Mode.APPEND) {
            List<String> key = key().orElseThrow().sources();
            // Each load since has looked for these rejects' keys as they arrived. Of other keys nothing is known.
            String watched = "dq_run_id = ANY (%s) AND NOT %s"
                    .formatted(Quote.numbers(loads.watchedSince(route, key, runs)), Candidates.correctedIn(key));
            bars.put(
                    "NOT (%s OR %s) AND %s".formatted(latest, watched, inTarget(KeyGate.same(plan.keys()))),
                    "the row with its key in " + plan.table() + " may be newer");
        }
        for (RowKey key : deDupeKeys) {
            List<ColumnFeed> feeds = key.columns().stream()
                    .flatMap(name -> plan.fit().feeds().stream()
                            .filter(feed -> feed.source().column().name().equals(name))
                            .limit(1))
                    .toList();
            if (feeds.size() == key.columns().size()) {
                // The row that an upsert is about to update is this row's older self, not its duplicate.
                String another = plan.mode() == Mode.APPEND || plan.keys().isEmpty()
                        ? ""
                        : " AND NOT (" + KeyGate.same(plan.keys()) + ")";
                bars.put(
                        "%s AND num_nulls(%s) = 0 AND %s"
                                .formatted(key.applies(), key.sql(), inTarget(KeyGate.same(feeds) + another)),
                        plan.table() + " has a row with the same " + key.names());
            }
        }
        return bars;
    }

    public Verdicts gate(Evaluator evaluator) {
        return load.gate(evaluator, plan.adding(), Delivery.first(session, stage, values.runId()));
    }

    /** @param rows a FROM item of the released rows, with their dq_run_id and dq_reject_id */
    public Load.Result write(String rows, long count) {
        long written = load.write(new LoadStatements(plan.adding(), stage, rows, values.runDate()), count);
        if (plan.mode() != Mode.REPLACE) {
            rememberOriginals(rows);
        }
        if (written > 0) {
            load.runAfter();
        }
        session.metadata().loads().recordCount(values.runId(), written);
        return new Load.Result(plan.table(), written, List.of());
    }

    /** If their batch is run again and the rows then pass as they arrived, they must not be loaded a second time. */
    private void rememberOriginals(String rows) {
        LoadStore loads = session.metadata().loads();
        List<Long> runs = session.query("SELECT DISTINCT dq_run_id FROM " + rows, row -> row.getLong(1));
        if (plan.mode() == Mode.APPEND) {
            loads.recordAsBegun(runs, route, stage.origin().table().columnNames());
        }
        for (List<String> columns : loads.hashedColumnsOf(runs)) {
            session.execute("""
                    INSERT INTO dq.appended_rows
                    SELECT delivery, array_agg(dq_hash)
                    FROM (SELECT dq_run_id, %s FROM %s AS dq_old WHERE dq_reject_id IN (SELECT dq_reject_id FROM %s)) AS released (run_id, dq_hash)
                    JOIN dq.loads USING (run_id) WHERE hashed_columns = %s GROUP BY delivery""".formatted(
                            Digest.ofText("dq_old", columns), load.rejectTable().sql(), rows, Quote.array(columns)));
        }
    }

    private String inTarget(String condition) {
        return KeyGate.inTarget(plan, condition);
    }
}
