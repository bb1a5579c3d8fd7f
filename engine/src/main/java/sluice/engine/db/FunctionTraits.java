package sluice.engine.db;

/**
 * What matters about functions when choosing how to run a rule that calls them.
 *
 * @param serial whether they keep a query from running in parallel
 * @param patterns about how many regular expressions they compile
 */
public record FunctionTraits(boolean isVolatile, boolean serial, boolean costly, int patterns) {
    public static final FunctionTraits NONE = new FunctionTraits(false, false, false, 0);

    public FunctionTraits and(FunctionTraits other) {
        return new FunctionTraits(
                isVolatile || other.isVolatile,
                serial || other.serial,
                costly || other.costly,
                patterns + other.patterns);
    }
}
