package sluice.engine;

import java.io.UncheckedIOException;
import java.util.stream.Stream;
import sluice.engine.RunReport.Ending;
import sluice.engine.db.DatabaseError;
import sluice.sql.Mistake;

/** Any exception, as an ending and a message that is fit for a log. */
public record Failure(Ending ending, String message, boolean transientFault) {

    public Failure(Ending ending, String message) {
        this(ending, message, false);
    }

    public static Failure of(Throwable thrown) {
        if (thrown instanceof Mistake mistake) {
            return new Failure(Ending.MISTAKE, mistake.describe());
        }
        if (thrown instanceof UncheckedIOException) {
            return new Failure(Ending.FAULT, String.valueOf(thrown.getMessage()));
        }
        return DatabaseError.behind(thrown)
                .map(error -> error.isMistake()
                        ? new Failure(
                                Ending.MISTAKE,
                                (error.isFromSluice() ? "" : "PostgreSQL refused: ")
                                        + error.textWithoutValues()
                                        + rights(error))
                        : new Failure(
                                Ending.FAULT, "Database fault: " + error.textWithoutValues(), error.isTransient()))
                .orElseGet(() ->
                        new Failure(Ending.FAULT, "A fault in Sluice itself: " + thrown + " at " + origin(thrown)));
    }

    private static String rights(DatabaseError error) {
        return error.isAny("42501") && !error.isFromSluice()
                ? " This login lacks a grant, or one of the roles in dq.roles: see docs/roles.md."
                : "";
    }

    private static String origin(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("sluice."))
                .findFirst()
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("an unknown place");
    }
}
