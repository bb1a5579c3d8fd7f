package sluice.engine.load;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.engine.plan.ColumnFeed;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.rejects.RowKey;
import sluice.metadata.RunStore.OpenRejects;
import sluice.sql.Cell;
import sluice.sql.Quote;
import sluice.sql.Table;
import sluice.sql.TableName;

/**
 * After a keyed load, bars the open rejects whose key it has just published, so that no replay puts an older row over a
 * newer one. The warehouse could not tell later: it has no record of when a row was last confirmed.
 */
record KeyWatch(Session session, Stage stage, RunValues values, TableName rejectTable, RowKey key) {
    /** Rejects may pile up for years. Looking at no more than this, or than the batch has rows, keeps a run's time level. */
    private static final long LEAST_WATCHED = 1_000_000;

    /** Returns the oldest run whose rejects were looked at. */
    long note(String loaded, long batchRows) {
        return noteBefore(Long.MAX_VALUE, loaded, batchRows);
    }

    /** For rows that are only as new as a run: the rejects of later runs are left alone. */
    long noteBefore(long newerRun, String loaded, long batchRows) {
        List<OpenRejects> open =
                session.metadata().runs().openRejects(values.job().name(), rejectTable.sql());
        List<Long> runs = new ArrayList<>(List.of(values.runId()));
        long room = Math.max(LEAST_WATCHED, batchRows);
        long from = 0;
        for (OpenRejects run : open) {
            room -= run.rows();
            if (room < 0 || !run.inThisTable()) {
                from = run.runId() + 1;
                break;
            }
            if (run.runId() < newerRun) {
                runs.add(run.runId());
            }
        }
        Table table = new Catalog(session).require(rejectTable).table();
        String cells = key.columns().stream()
                .distinct()
                .map(name -> new ColumnFeed(
                        new Cell("dq_old", table.column(name), true, null),
                        stage.table().column(name)))
                .map(feed -> feed.valueOrNull() + " AS " + feed.target().sql())
                .collect(joining(", "));
        long watched = session.execute(
                """
                CREATE TEMP TABLE sluice_watched ON COMMIT DROP AS
                SELECT dq_run_id, dq_reject_id, %s FROM %s AS dq_old
                WHERE dq_run_id = ANY (%s) AND dq_status = 'open'
                  AND NOT EXISTS (SELECT FROM dq.corrections AS fix WHERE new_values ?| %s
                                  AND (fix.run_id, fix.dq_reject_id) = (dq_old.dq_run_id, dq_old.dq_reject_id))""".formatted(cells, rejectTable.sql(), Quote.numbers(runs), Quote.array(key.columns())));
        if (watched > 0) {
            session.execute("ANALYZE pg_temp.sluice_watched");
            session.execute(key.bar(
                    "pg_temp.sluice_watched AS " + Quote.identifier(stage.alias()), loaded, values.runId(), runs));
        }
        return from;
    }
}
