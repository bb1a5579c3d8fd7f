package sluice.engine.db;

import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** An error from PostgreSQL or its driver, sorted by whose fault it is. */
public final class DatabaseError extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final Set<String> DATA_CLASSES = Set.of("21", "22", "23", "P0");
    private static final Set<String> STATEMENT_CLASSES = Set.of("0A", "2B", "2F", "38", "39", "3F", "42", "54");
    private static final Set<String> TRANSIENT_CLASSES = Set.of("08", "40", "53");

    private final String state;
    private final @Nullable ServerErrorMessage server;

    public DatabaseError(SQLException cause) {
        super(cause.getMessage(), cause);
        this.state = Objects.requireNonNullElse(cause.getSQLState(), "XX000");
        this.server = cause instanceof PSQLException error ? error.getServerErrorMessage() : null;
    }

    /** The database error behind an exception, whichever library wrapped it. */
    public static Optional<DatabaseError> behind(Throwable thrown) {
        return Optional.ofNullable(ExceptionUtils.throwableOfType(thrown, SQLException.class))
                .map(cause -> new DatabaseError(Objects.requireNonNullElse(cause.getNextException(), cause)));
    }

    public String state() {
        return state;
    }

    /** Caused by a value, such as a cast of "two" to an integer. */
    public boolean isDataError() {
        // A bad tsquery or ltree is a syntax error, and JSON nested too deeply exhausts the stack. Neither has a place
        // in
        // the statement.
        return DATA_CLASSES.contains(state.substring(0, 2)) || (isAny("42601", "54001") && index() < 0);
    }

    /** Caused by what the statement says, what it names or the data it met, rather than by the server or the network. */
    public boolean isMistake() {
        return isDataError() || STATEMENT_CLASSES.contains(state.substring(0, 2)) || isAny("25000", "25006", "55000");
    }

    /** May pass by itself: a lost connection, a restart, a deadlock, a lock timeout, or a server short of resources. */
    public boolean isTransient() {
        return TRANSIENT_CLASSES.contains(state.substring(0, 2))
                || isAny("55P03", "57P01", "57P02", "57P03")
                || getCause() instanceof SQLTransientException;
    }

    /** Raised by one of schema dq's functions, whose messages are whole sentences for the user. */
    public boolean isFromSluice() {
        return server != null
                && "exec_stmt_raise".equals(server.getRoutine())
                && String.valueOf(server.getWhere()).matches("(?s)[^\\n]* dq\\..*");
    }

    public boolean isAny(String... states) {
        return List.of(states).contains(state);
    }

    /** The index in the statement that the server pointed at, or -1. */
    public int index() {
        return server == null ? -1 : server.getPosition() - 1;
    }

    /** The server's words, for an error raised before any row was read. */
    public String fullText() {
        if (server == null) {
            return Objects.requireNonNullElse(getMessage(), state);
        }
        return String.valueOf(server.getMessage()).replaceFirst("\\.?$", ".")
                + (server.getHint() == null ? "" : " " + server.getHint());
    }

    /** As {@link #fullText()}, but fit for a log: a data error's own words would quote the value. */
    public String textWithoutValues() {
        if (!isDataError() || server == null) {
            return fullText();
        }
        String constraint = server.getConstraint() == null ? "" : ", constraint " + server.getConstraint();
        String column = server.getColumn() == null ? "" : ", column " + server.getColumn();
        String what = switch (state) {
            case "21000" -> "a subquery gave more than one row";
            case "22001" -> "a value is too long";
            case "22003" -> "a number is out of range";
            case "22012" -> "division by zero";
            case "22P02", "22007", "22008" -> "a value cannot be read as its type";
            default -> "a value was refused";
        };
        return what + " (SQLSTATE " + state + constraint + column + ").";
    }
}
