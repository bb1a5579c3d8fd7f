package sluice.engine.files;

/** Why one check has no rule that means the same. It is listed, and the conversion goes on. */
final class NotCarried extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotCarried(String reason) {
        super(reason);
    }
}
