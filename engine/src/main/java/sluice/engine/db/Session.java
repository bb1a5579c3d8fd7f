package sluice.engine.db;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Logger;
import javax.sql.DataSource;
import sluice.metadata.Metadata;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/**
 * One transaction, which rolls back unless it is committed. It keeps nothing beyond the transaction, so it works
 * through a transaction pooler. SQL goes to the server as written: a ? or a brace means what it means in psql.
 */
public final class Session implements AutoCloseable {
    /** Logs each statement and its time at FINE. Statements hold rule text and parameters, never row values. */
    public static final Logger LOG = Logger.getLogger("sluice.sql");

    public static final int BATCH_ROWS = 10_000;

    private final Connection connection;
    private final Cancellation cancellation;
    private final Metadata metadata;

    /** Reads one row of a result. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private Session(Connection connection, Cancellation cancellation) {
        this.connection = connection;
        this.cancellation = cancellation;
        this.metadata = Metadata.on(connection);
    }

    public static Session begin(DataSource database) {
        return begin(database, new Cancellation());
    }

    /** Under REPEATABLE READ the snapshot would predate a lock, and a table reloaded in between would look empty. */
    public static Session begin(DataSource database, Cancellation cancellation) {
        return begin(database, cancellation, "READ COMMITTED");
    }

    /** For reading a table several times over without locking its writers out. */
    public static Session snapshot(DataSource database, Cancellation cancellation) {
        return begin(database, cancellation, "REPEATABLE READ");
    }

    private static Session begin(DataSource database, Cancellation cancellation, String isolation) {
        Session session = null;
        try {
            session = new Session(database.getConnection(), cancellation);
            session.connection.setAutoCommit(false);
            session.execute(Scripts.read("begin", isolation));
            return session;
        } catch (SQLException | DatabaseError e) {
            if (session != null) {
                session.close();
            }
            throw DatabaseError.behind(e).orElseThrow();
        }
    }

    public Metadata metadata() {
        return metadata;
    }

    public Connection connection() {
        return connection;
    }

    /** Returns the number of rows that the first statement wrote. */
    public long execute(String sql) {
        return run(sql, Statement::getLargeUpdateCount);
    }

    public <T> List<T> query(String sql, RowReader<T> reader) {
        return run(sql, statement -> {
            List<T> rows = new ArrayList<>();
            ResultSet result = statement.getResultSet();
            while (result.next()) {
                rows.add(reader.read(result));
            }
            return rows;
        });
    }

    /** Hands over a query's rows a batch at a time, so that the heap holds no more than that. */
    public <T> void inBatches(String query, RowReader<T> reader, Consumer<List<T>> action) {
        execute("DECLARE sluice_batches NO SCROLL CURSOR FOR " + query);
        List<T> batch;
        do {
            batch = query("FETCH " + BATCH_ROWS + " FROM sluice_batches", reader);
            action.accept(batch);
        } while (batch.size() == BATCH_ROWS);
        execute("CLOSE sluice_batches");
    }

    public <T> T one(String sql, RowReader<T> reader) {
        return query(sql, reader).get(0);
    }

    /** A row as its columns' names and values, in order. A value may be null. */
    public static Map<String, String> asText(ResultSet row) throws SQLException {
        Map<String, String> cells = new LinkedHashMap<>();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            cells.put(row.getMetaData().getColumnLabel(i), row.getString(i));
        }
        return cells;
    }

    public boolean ask(String condition) {
        return one("SELECT " + condition, row -> row.getBoolean(1));
    }

    /** Sets a parameter until the transaction ends. */
    public void set(String parameter, String value) {
        execute("SELECT set_config(" + Quote.literal(parameter) + ", " + Quote.literal(value) + ", true)");
    }

    /** Sets a parameter for the length of an action. One that throws ends the transaction, or is undone with it. */
    public <T> T with(String parameter, String value, Supplier<T> action) {
        set(parameter, value);
        T result = action.get();
        execute("SET LOCAL " + parameter + " TO DEFAULT");
        return result;
    }

    /** Runs the action, or undoes it and returns the mistake it met. A fault in the server is thrown. */
    public Optional<DatabaseError> attempt(Runnable action) {
        execute("SAVEPOINT attempt");
        try {
            action.run();
        } catch (DatabaseError error) {
            if (!error.isMistake()) {
                throw error;
            }
            execute("ROLLBACK TO attempt; RELEASE attempt");
            return Optional.of(error);
        } catch (Mistake mistake) {
            execute("ROLLBACK TO attempt; RELEASE attempt");
            throw mistake;
        }
        execute("RELEASE attempt");
        return Optional.empty();
    }

    /** Runs the action and undoes whatever it did. */
    public <T> T rehearse(Supplier<T> action) {
        execute("SAVEPOINT rehearsal");
        try {
            return action.get();
        } finally {
            execute("ROLLBACK TO rehearsal; RELEASE rehearsal");
        }
    }

    public void commit() {
        // Deferred triggers run now, while a cancellation can still reach them.
        execute("SET CONSTRAINTS ALL IMMEDIATE");
        try {
            connection.commit();
        } catch (SQLException e) {
            throw new DatabaseError(e);
        }
    }

    @Override
    public void close() {
        try (connection) {
            connection.rollback();
        } catch (SQLException lost) {
            // The server rolls back a transaction whose connection has gone.
        }
    }

    public boolean isCancelled() {
        return cancellation.reason().isPresent();
    }

    public interface Outcome<T> {
        T of(Statement statement) throws SQLException;
    }

    private <T> T run(String sql, Outcome<T> outcome) {
        return watch(sql, statement -> {
            statement.execute(sql);
            return outcome.of(statement);
        });
    }

    /** Logs the work of sending this SQL, and lets it be cancelled. */
    public <T> T watch(String sql, Outcome<T> work) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            cancellation.starting(statement);
            long started = System.nanoTime();
            T result = work.of(statement);
            LOG.fine(() -> "-- " + (System.nanoTime() - started) / 1_000_000 + " ms\n" + sql + ";");
            return result;
        } catch (SQLException e) {
            throw new DatabaseError(e);
        } finally {
            cancellation.finished();
        }
    }
}
