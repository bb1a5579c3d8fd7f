package sluice.matching;

/** The kind of difference between two values. The matcher learns how often duplicates show each, by column. */
enum Level {
    EQUAL(0.6),
    /** Typing errors, abbreviations, or other spacing or order. */
    SLIP(0.15),
    /** One value has words that the other lacks. */
    SHORTER(0.06),
    /** A small difference that may well be meant: another digit, or Mark for Mary where both are common. */
    RIVAL(0.06),
    PARTLY(0.04),
    FAINTLY(0.03),
    DIFFERENT(0.06),
    MISSING(1);

    static final Level[] ALL = values();

    /** Its share among duplicates, before the data has had a say. */
    final double prior;
    /** Its place in {@link #ALL}, which is how pairs store it. */
    @SuppressWarnings("EnumOrdinal")
    final byte code = (byte) ordinal();

    Level(double prior) {
        this.prior = prior;
    }

    boolean conflicts() {
        return compareTo(RIVAL) >= 0 && this != MISSING;
    }
}
