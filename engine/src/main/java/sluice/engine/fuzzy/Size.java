package sluice.engine.fuzzy;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import sluice.sql.Cell;

/** How much there is to match, known before any row is fetched. */
record Size(long rows, long bytes) {
    /** What the engine itself holds for a row: its address, key and fingerprint, in buffers that double. */
    private static final int BYTES_PER_ROW = 80;

    /** The select list that {@link #read} takes. */
    static String sql(Cell key, List<Cell> cells) {
        return Stream.concat(Stream.of(key), cells.stream())
                .map(cell -> "coalesce(sum(octet_length(" + cell.text() + ")), 0)")
                .collect(joining(" + ", "count(*), ", ""));
    }

    static Size read(ResultSet row) throws SQLException {
        return new Size(row.getLong(1), row.getLong(2));
    }

    long overhead() {
        return rows * BYTES_PER_ROW;
    }
}
