package sluice.engine.knowledge;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.matching.Memory;
import sluice.sql.Mistake;

/** Moves values between the server and the heap a batch at a time, and keeps them out of the statements' text. */
final class Batches {
    private Batches() {}

    /** Runs a statement whose one parameter is JSON, as text. */
    static long send(Session session, String sql, JsonNode rows) {
        try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
            statement.setString(1, rows.toString());
            return statement.executeLargeUpdate();
        } catch (SQLException e) {
            throw new DatabaseError(e);
        }
    }

    /** Refuses values that, with their fuzzy index, would not fit. */
    static void requireHeap(String subject, long values, long characters) {
        long needed = Memory.forLookup(values, 0, 1, characters) + 400 * values + 4 * characters;
        if (needed > Runtime.getRuntime().maxMemory()) {
            throw new Mistake(
                    "%s has at least %,d values, which need more than this process's %,d MB of heap. Set SLUICE_JAVA_OPTS=-Xmx%dg or more."
                            .formatted(
                                    subject, values, Runtime.getRuntime().maxMemory() >> 20, ((2 * needed) >> 30) + 1));
        }
    }
}
