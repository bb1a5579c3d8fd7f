package sluice.engine.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/**
 * Keeps the server's WAL writer awake during a bulk write, which about halves the time that the write takes.
 *
 * <p>The WAL writer sleeps for 200 ms at a time, so a fast writer fills the WAL buffers first and must stop to flush
 * them itself. Any commit wakes it. This commits an empty transaction every few milliseconds, so the flushing happens
 * beside the writing. It takes no locks and changes no data, and if it fails the write is merely slower.
 */
public final class WalPacer implements AutoCloseable {
    /** Shorter uses more transaction IDs; longer lets the buffers, 16 MB by default, fill up in between. */
    private static final long INTERVAL_MILLIS = 10;

    private final CountDownLatch closed = new CountDownLatch(1);

    private WalPacer() {}

    public static WalPacer start(DataSource database) {
        WalPacer pacer = new WalPacer();
        Thread thread = new Thread(() -> pacer.pace(database), "wal-pacer");
        thread.setDaemon(true);
        thread.start();
        return pacer;
    }

    private void pace(DataSource database) {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(true);
            while (!closed.await(INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
                statement.execute("SELECT pg_current_xact_id()");
            }
        } catch (SQLException | InterruptedException e) {
            Session.LOG.fine(() -> "-- The WAL pacer stopped: " + e);
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
