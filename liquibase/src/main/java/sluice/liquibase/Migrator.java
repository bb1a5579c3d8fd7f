package sluice.liquibase;

import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import liquibase.Scope;
import liquibase.UpdateSummaryEnum;
import liquibase.changelog.FastCheckService;
import liquibase.command.CommandScope;
import liquibase.database.core.PostgresDatabase;
import liquibase.exception.CommandExecutionException;
import liquibase.logging.core.NoOpLogService;
import liquibase.ui.LoggerUIService;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Creates or upgrades the tables of schema dq. */
public final class Migrator {
    /** Raised with every change to the changelog, the SQL functions or the built-in rule types. */
    public static final int VERSION = 2;

    private static final String SCHEMA = "dq";

    private Migrator() {}

    /** Works inside the caller's transaction. Liquibase's own lock is never committed, so the caller must hold one. */
    public static synchronized void migrate(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {

            // IF NOT EXISTS would want the right to create schemas even when a DBA has made this one for us.
            statement.execute("DO $$ BEGIN IF to_regnamespace('dq') IS NULL THEN CREATE SCHEMA dq; END IF; END $$");
        }
        PostgresDatabase database = new PostgresDatabase();
        database.setConnection(new EnclosedConnection(connection));
        database.setLiquibaseSchemaName(SCHEMA);
        Map<String, Object> quiet = Map.of(
                Scope.Attr.logService.name(),
                new NoOpLogService(),
                Scope.Attr.ui.name(),
                new LoggerUIService(),
                "liquibase.analytics.enabled",
                false);
        try {
            Scope.child(quiet, () -> update(database));
        } catch (Exception e) {
            SQLException cause = ExceptionUtils.throwableOfType(e, SQLException.class);
            throw cause != null ? cause : new SQLException("Schema dq could not be upgraded: " + e.getMessage(), e);
        }
    }

    private static void update(PostgresDatabase database) throws CommandExecutionException {
        // Liquibase would otherwise remember that a URL was up to date, though its schema has since been dropped.
        Scope.getCurrentScope().getSingleton(FastCheckService.class).clearCache();
        new CommandScope("update")
                .addArgumentValue("database", database)
                .addArgumentValue("changelogFile", "sluice/liquibase/changelog.xml")
                .addArgumentValue("showSummary", UpdateSummaryEnum.OFF)
                .setOutput(OutputStream.nullOutputStream())
                .execute();
    }
}
