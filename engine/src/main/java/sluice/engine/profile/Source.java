package sluice.engine.profile;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.engine.plan.Stage;
import sluice.sql.Column;
import sluice.sql.TableName;

/** A table or view, read as text in the session's snapshot. */
public record Source(Session session, Stage stage, long rows) {
    /** Longer values travel as their start and a hash, which keeps them apart and the heap small. */
    static final int LONGEST = 120;

    public static Source open(Session session, String table) {
        Stage stage = Stage.of(new Catalog(session).require(TableName.parse(table)));
        // A typed value's text must not depend on who asks.
        session.execute("SET LOCAL TimeZone = 'UTC'; SET LOCAL synchronize_seqscans = off");
        return new Source(session, stage, session.one("SELECT count(*) FROM " + stage.from(), row -> row.getLong(1)));
    }

    public String text(Column column) {
        return "(" + stage.cell(column).text() + " COLLATE \"C\")";
    }

    /** The text, or NULL where it is missing. */
    public String value(Column column) {
        return "CASE WHEN %s THEN %s END".formatted(stage.cell(column).present(), text(column));
    }

    static String cut(String text) {
        return "CASE WHEN octet_length(%1$s) <= %2$d OR length(%1$s) <= %2$d THEN %1$s ELSE left(%1$s, %2$d) || md5(%1$s) END"
                .formatted(text, LONGEST);
    }

    public static boolean isCut(String value) {
        return value.codePointCount(0, value.length()) > LONGEST;
    }

    /** About so many rows at random, in the table's order, as a list of values for each column. The same rows give the same sample. */
    public List<List<@Nullable String>> sample(List<Column> columns, int size) {
        double share = Math.min(1, size / (double) Math.max(1, rows));
        session.execute("SELECT setseed(0)");
        List<List<@Nullable String>> values = new ArrayList<>();
        columns.forEach(column -> values.add(new ArrayList<>()));
        session.query(
                "SELECT %s FROM %s %s"
                        .formatted(
                                columns.stream()
                                        .map(column -> cut(value(column)))
                                        .collect(joining(", ")),
                                stage.from(),
                                share == 1
                                        ? ""
                                        : stage.relation().stored()
                                                ? "TABLESAMPLE BERNOULLI (" + 100 * share + ") REPEATABLE (1)"
                                                : "WHERE random() < " + share),
                row -> {
                    for (int i = 0; i < values.size(); i++) {
                        values.get(i).add(row.getString(i + 1));
                    }
                    return true;
                });
        return values;
    }
}
