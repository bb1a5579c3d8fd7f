package sluice.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** A session that a test types SQL into. Rows come back as psql -At prints them, but with NULL spelt out. */
public record Psql(Connection connection) implements AutoCloseable {

    public void execute(String sql) {
        rows(sql);
    }

    public List<String> rows(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            List<String> rows = new ArrayList<>();
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    StringJoiner row = new StringJoiner("|");
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.add(Objects.requireNonNullElse(result.getString(i), "NULL"));
                    }
                    rows.add(row.toString());
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    public String value(String sql) {
        List<String> rows = rows(sql);
        if (rows.size() != 1) {
            throw new IllegalStateException("Expected one row from " + sql + ", got " + rows);
        }
        return rows.get(0);
    }

    /** Waits until a query gives true. */
    public void awaitTrue(String sql) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> value(sql).equals("t"));
    }

    /** Waits until another session is stuck behind a lock that this one holds. */
    public void awaitBlockedSession() {
        awaitTrue("""
                SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))
                """);
    }

    /** Loads a CSV file into a new table of text columns named by its header. */
    public void load(String table, Path csv) {
        try (Stream<String> lines = Files.lines(csv);
                InputStream bytes = Files.newInputStream(csv)) {
            String header = lines.findFirst().orElseThrow();
            execute("CREATE TABLE " + table + " (" + header.replace(",", " text, ") + " text)");
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY " + table + " FROM STDIN CSV HEADER", bytes);
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String quote(@Nullable String text) {
        return text == null ? "NULL" : "'" + text.replace("'", "''") + "'";
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
