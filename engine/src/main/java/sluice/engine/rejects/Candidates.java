package sluice.engine.rejects;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import sluice.engine.db.Catalog;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.plan.ColumnFeed;
import sluice.engine.plan.RowId;
import sluice.engine.plan.Stage;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.Quote;
import sluice.sql.Table;
import sluice.sql.TableName;

/** A job's open rejects with their corrections applied, in a temporary table that has the stage's columns. */
public record Candidates(Session session, Stage stage, TableName rejectTable) {
    /** Its dq_barred says why a reject may not be released, whatever the rules find. */
    static final TableName TABLE = new TableName("pg_temp", "sluice_candidates");

    /** The candidates as if they were the stage. */
    Stage asStage() {
        return new Stage(stage.relation(), TABLE, RowId.PLAIN);
    }

    void create() {
        session.execute(
                """
                CREATE TEMP TABLE %s ON COMMIT DROP AS
                SELECT %s, 0::bigint AS dq_run_id, 0::bigint AS dq_reject_id, ''::text AS dq_broke,
                       NULL::jsonb AS dq_fix, NULL::text AS dq_barred
                FROM %s WITH NO DATA""".formatted(TABLE.table(), stage.columnList(), stage.name().sql()));
    }

    /** Gives the candidates their output values, since it is by those that published rows are known. */
    void shape(Stage shaped, Runnable shaping) {
        session.execute("INSERT INTO " + shaped.origin().source().sql() + " TABLE " + TABLE.sql());
        shaping.run();
        session.execute(
                "DROP TABLE %1$s; CREATE TEMP TABLE %1$s ON COMMIT DROP AS TABLE %2$s; ANALYZE %1$s; TRUNCATE %2$s"
                        .formatted(TABLE.sql(), shaped.source().sql()));
    }

    /** Returns how many there are. */
    long gather(List<Long> runs) {
        Table rejects = new Catalog(session).require(rejectTable).table();
        List<String> values = new ArrayList<>();
        List<String> misfits = new ArrayList<>();
        for (Column column : stage.columns()) {
            ColumnFeed original = new ColumnFeed(new Cell("dq_old", rejects.column(column.name()), true, null), column);
            ColumnFeed corrected = new ColumnFeed(new Cell("dq_new", Column.text(column.name()), true, null), column);
            Function<Function<ColumnFeed, String>, String> either = sql -> "CASE WHEN dq_fix ? %s THEN %s ELSE %s END"
                    .formatted(Quote.literal(column.name()), sql.apply(corrected), sql.apply(original));
            values.add(either.apply(ColumnFeed::valueOrNull));
            misfits.add("WHEN NOT %s THEN %s"
                    .formatted(
                            either.apply(feed -> feed.fits().orElse("true")),
                            Quote.literal(column.name() + " does not fit the stage's " + column.type())));
        }
        long gathered = session.execute(Scripts.read(
                Candidates.class,
                "candidates",
                String.join(", ", values),
                String.join(" ", misfits),
                rejectTable.sql(),
                stage.columns().stream().map(column -> column.sql() + " text").collect(joining(", ")),
                Quote.numbers(runs)));
        session.execute("ANALYZE " + TABLE.sql());
        return gathered;
    }

    /** Bars the candidates that meet a condition and have no bar yet. The reason holds no row values. */
    void bar(String condition, String reason) {
        session.execute("UPDATE %s SET dq_barred = %s WHERE dq_barred IS NULL AND %s"
                .formatted(asStage().from(), Quote.literal(reason), condition));
    }

    /** The condition that a candidate has been corrected in any of these columns. */
    public static String correctedIn(List<String> columns) {
        return "coalesce(dq_fix ?| " + Quote.array(columns) + ", false)";
    }

    /** How many candidates each reason has barred. */
    Map<String, Long> barred() {
        Map<String, Long> counts = new LinkedHashMap<>();
        session.query(
                        "SELECT dq_barred, count(*) FROM " + TABLE.sql()
                                + " WHERE dq_barred IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1",
                        row -> Map.entry(row.getString(1), row.getLong(2)))
                .forEach(count -> counts.put(count.getKey(), count.getValue()));
        return counts;
    }
}
