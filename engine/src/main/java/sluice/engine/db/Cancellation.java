package sluice.engine.db;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Lets another thread stop a run: the query in progress is cancelled, and no further one starts. */
public final class Cancellation {
    private final List<Cancellation> branches = new ArrayList<>();
    private volatile @Nullable String reason;
    private volatile @Nullable Statement running;

    /** A request can reach the server just before its query does, so repeat this until the run has ended. */
    public synchronized void cancel(String why) {
        // The first reason stands, or a shutdown would have a run that has just timed out tried again.
        if (reason == null) {
            reason = why;
        }
        branches.forEach(branch -> branch.cancel(why));
        Statement statement = running;
        if (statement != null) {
            try {
                statement.getConnection().unwrap(PGConnection.class).cancelQuery();
            } catch (SQLException alreadyOver) {
                running = null;
            }
        }
    }

    /** A cancellation for one of several runs. It follows this one, and can also be cancelled alone. */
    public synchronized Cancellation branch() {
        Cancellation branch = new Cancellation();
        branch.reason = reason;
        branches.add(branch);
        return branch;
    }

    public Optional<String> reason() {
        return Optional.ofNullable(reason);
    }

    void starting(Statement statement) throws SQLException {
        running = statement;
        if (reason != null) {
            throw new SQLException(reason, "57014");
        }
    }

    /** Waits for a cancel that is on its way, which would otherwise hit the next user of a pooled connection. */
    synchronized void finished() {
        running = null;
    }
}
