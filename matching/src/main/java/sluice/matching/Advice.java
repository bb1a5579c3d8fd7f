package sluice.matching;

/** A column that does little for the matching. The message holds no values, and reads on from the column's name. */
public record Advice(int column, Kind kind, String message) {
    public enum Kind {
        EMPTY,
        MOSTLY_EMPTY,
        CONSTANT,
        PLACEHOLDERS,
        NEVER_AGREES
    }
}
