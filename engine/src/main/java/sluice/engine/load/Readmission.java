package sluice.engine.load;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import sluice.engine.db.Scripts;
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
    public Map<String, String> bars(List<RowKey> deDupeKeys, List<Long> runs, long runInDqStage) {
        LoadStore loads = session.metadata().loads();

        Map<String, String> bars = new LinkedHashMap<>();
        if (plan.mode() == Mode.REPLACE) {
            bars.put(
                    "dq_run_id <> " + loads.latestRunInto(route),
                    "a later batch has replaced the content of " + plan.table());
        } else if (plan.mode() == Mode.APPEND) {
            for (List<String> columns : loads.hashedColumnsOf(runs)) {
                if (stage.origin().table().columnNames().containsAll(columns)) {
                    // The same mend may have been made in the stage, and loaded from there.
                    bars.put(
                            """
              dq_fix IS NOT NULL AND (dq_run_id, %s) IN (
                  SELECT run_id, unnest(hashes) FROM dq.loads JOIN dq.appended_rows USING (delivery)
                  WHERE run_id IN (SELECT run_id FROM dq.corrections) AND run_id = ANY (%s) AND hashed_columns = %s AND NOT are_corrected
                    AND EXISTS (SELECT FROM dq.loads later WHERE later.delivery = loads.delivery AND later.run_id > loads.run_id))""".formatted(
                                            Digest.ofText(stage.alias(), columns, stage::originalOf),
                                            Quote.numbers(runs),
                                            Quote.array(columns)),
                            "a later run of its batch has loaded the row as it has been corrected");
                }
            }
        } else {
            // The DQ-stage shows what the latest batch has published, whatever a key has been corrected to.
            String latest = loads.unopposed(route).contains(runInDqStage) ? "dq_run_id = " + runInDqStage : "false";
            List<String> key = key().orElseThrow().sources();
            // Each load since has looked for these rejects' keys as they arrived. Of other keys nothing is known.
            String watched = "dq_run_id = ANY (%s) AND NOT %s"
                    .formatted(
                            Quote.numbers(loads.watchedSince(route, key, Collections.min(runs))),
                            Candidates.correctedIn(key));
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
        if (plan.mode() == Mode.APPEND) {
            rememberOriginals(rows);
        }
        if (written > 0) {
            load.runAfter();
        }
        session.metadata().loads().recordCount(values.runId(), written);
        return new Load.Result(plan.table(), written, List.of());
    }

    /** The batch may be run again, with the rows passing as they arrived or mended in the stage as they were here. */
    private void rememberOriginals(String rows) {
        LoadStore loads = session.metadata().loads();
        List<Long> runs = session.query("SELECT DISTINCT dq_run_id FROM " + rows, row -> row.getLong(1));
        List<String> present = stage.origin().table().columnNames();
        loads.recordAsBegun(runs, route, present);
        for (List<String> columns : loads.hashedColumnsOf(runs)) {
            String original = Digest.ofText("dq_old", columns);
            session.execute(Scripts.read(
                    Readmission.class,
                    "remember-released",
                    original,
                    present.containsAll(columns) ? Digest.ofText(stage.alias(), columns, stage::originalOf) : original,
                    load.rejectTable().sql(),
                    rows,
                    Quote.array(columns)));
        }
    }

    private String inTarget(String condition) {
        return KeyGate.inTarget(plan, condition);
    }
}
