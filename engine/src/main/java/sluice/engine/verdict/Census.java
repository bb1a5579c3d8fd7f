package sluice.engine.verdict;

import java.util.ArrayList;
import java.util.List;
import sluice.engine.db.Session;
import sluice.engine.plan.Stage;
import sluice.sql.Cell;
import sluice.sql.Column;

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
    public static long count(Session session, Stage stage) {
        return session.one("SELECT count(*) FROM " + stage.from(), row -> row.getLong(1));
    }

    public static String query(Stage stage) {
        List<String> hashes = new ArrayList<>();
        for (Column column : stage.columns()) {
            hashes.add("coalesce(" + hash(stage.cell(column), hashes.size() + 1) + ", 0)");
        }
        // Unless a row's combined hash is hashed again, two rows could swap a value unnoticed.
        return """
      SELECT count(*), count(*) FILTER (WHERE %s),
             count(*) || ':' || coalesce(sum(hashint8extended(0, %s)), 0)
      FROM %s""".formatted(stage.isFlagged(), String.join(" # ", hashes), stage.from());
    }

    /** PostgreSQL keeps these functions' results the same from one version to the next, for hash partitions' sake. */
    private static String hash(Cell cell, int seed) {
        String function = switch (cell.column().baseType()) {
            case "smallint", "integer" -> "hashint4extended(%s, %d)";
            case "boolean" -> "hashint4extended(%s::integer, %d)";
            case "numeric" -> "hash_numeric_extended(%s, %d)";
            case "real", "double precision" -> "hashfloat8extended(%s, %d)";
            case "uuid" -> "uuid_hash_extended(%s, %d)";
            case "bigint" -> "hashint8extended(%s, %d)";
            case "timestamp without time zone" -> "timestamp_hash_extended(%s, %d)";
            case "date", "timestamp with time zone" -> "hash_record_extended(ROW(%s), %d)";
            default -> "hashtextextended(%s::text COLLATE \"C\", %d)";
        };
        return function.formatted(cell.sql(), seed);
    }
}
