package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import sluice.engine.db.Session;
import sluice.engine.plan.Stage;

/**
 * What one scan tells about the whole stage.
 *
 * @param flagged rows that carry flags from before
 * @param digest the same for the same source values, in any order of rows
 */
public record Census(long rows, long flagged, String digest) {

    public static Census of(Session session, Stage stage) {
        return session.one(query(stage), row -> new Census(row.getLong(1), row.getLong(2), row.getString(3)));
    }

    /** For a trial, which has no batch to recognise. */
    public static Census countOnly(Session session, Stage stage) {
        return session.one("SELECT count(*) FROM " + stage.from(), row -> new Census(row.getLong(1), 0, ""));
    }

    public static String query(Stage stage) {
        String values = stage.columns().stream()
                .map(column -> column.exact() || column.isNumber()
                        ? stage.cell(column).sql()
                        : stage.cell(column).text())
                .collect(joining(", "));
        // A record's hash is linear in its fields. Unless it is hashed again, two rows could swap a value unnoticed.
        return """
                SELECT count(*), count(*) FILTER (WHERE %s),
                       count(*) || ':' || coalesce(sum(hashint8extended(0, hash_record_extended(ROW(%s), 0))), 0)
                FROM %s""".formatted(stage.isFlagged(), values, stage.from());
    }
}
