package sluice.sql;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something wrong in a call, a job or a rule. The message says what, and what to do about it. */
public final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable Place place;

    public Mistake(String message) {
        this(message, null);
    }

    public Mistake(String message, @Nullable Place place) {
        super(message);
        this.place = place;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    public Optional<Place> place() {
        return Optional.ofNullable(place);
    }

    /** The message with its place, for a reader who does not have the text at hand. */
    public String describe() {
        return place == null ? getMessage() : getMessage() + "\n" + place.excerpt();
    }

    /** The same mistake, said to be in a named thing such as a rule. */
    public Mistake in(String subject) {
        return new Mistake(subject + ": " + getMessage(), place);
    }
}
