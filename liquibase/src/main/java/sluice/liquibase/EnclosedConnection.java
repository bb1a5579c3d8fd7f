package sluice.liquibase;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.DatabaseException;

/**
 * Turns Liquibase's commits into savepoints of one outer transaction. An upgrade is then all or nothing, and a killed
 * one leaves no lock row for someone to clear by hand.
 */
final class EnclosedConnection extends JdbcConnection {
    private Savepoint lastCommit;

    EnclosedConnection(Connection connection) throws SQLException {
        super(connection);
        lastCommit = connection.setSavepoint();
    }

    @Override
    public void commit() throws DatabaseException {
        try {
            getUnderlyingConnection().releaseSavepoint(lastCommit);
            lastCommit = getUnderlyingConnection().setSavepoint();
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    @Override
    public void rollback() throws DatabaseException {
        rollback(lastCommit);
    }

    @Override
    public void setAutoCommit(boolean autoCommit) {
        // Switching it on would commit the outer transaction.
    }
}
