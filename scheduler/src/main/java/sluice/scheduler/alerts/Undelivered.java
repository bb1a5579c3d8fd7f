package sluice.scheduler.alerts;

import org.apache.commons.lang3.exception.ExceptionUtils;

/** Why an alert did not arrive, in words that hold no secret. It keeps no cause, since a cause may quote one. */
final class Undelivered extends Exception {
    private static final long serialVersionUID = 1L;

    private final boolean refused;

    Undelivered(String message) {
        this(message, false);
    }

    /** @param refused whether the receiver objects to this very alert, so that trying again is useless */
    Undelivered(String message, boolean refused) {
        super(message);
        this.refused = refused;
    }

    /** Names only the kinds of fault: libraries put the URL, a header or the server's own words in their messages. */
    static Undelivered because(String what, Throwable thrown) {
        return new Undelivered(what + " ("
                + String.join(
                        ", ",
                        ExceptionUtils.getThrowableList(thrown).stream()
                                .map(cause -> cause.getClass().getSimpleName())
                                .distinct()
                                .toList())
                + ").");
    }

    String reason() {
        return String.valueOf(getMessage());
    }

    boolean isRefused() {
        return refused;
    }
}
