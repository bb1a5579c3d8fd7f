package sluice.engine.db;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Lets another thread stop a run: the query in progress is cancelled, and no further one starts. */
public final class Cancellation {
    private volatile @Nullable String reason;
    private volatile @Nullable Statement running;

    /** A request can reach the server just before its query does, so repeat this until the run has ended. */
    public void cancel(String why) {
        reason = why;
        Statement statement = running;
        if (statement != null) {
            try {
                statement.getConnection().unwrap(PGConnection.class).cancelQuery();
            } catch (SQLException alreadyOver) {
                running = null;
            }
        }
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

    void finished() {
        running = null;
    }
}
