package sluice.scheduler;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Scripts;
import sluice.sql.Quote;

/** The scheduler's SQL, kept in .sql files beside this class. */
final class Sql {
    private Sql() {}

    /** @param values for {{1}}, {{2}} and so on. Each becomes a literal, which takes its type from where it stands. */
    static String script(String name, @Nullable Object... values) {
        return Scripts.read(
                Sql.class,
                name,
                Stream.of(values)
                        .map(value -> value == null ? "NULL" : Quote.literal(value.toString()))
                        .toArray(String[]::new));
    }

    static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }
}
