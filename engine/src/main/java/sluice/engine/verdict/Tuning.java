package sluice.engine.verdict;

/**
 * The limits that decide how checks are run. None of them changes a verdict.
 *
 * @param largeRows from this many rows, sampling and parallel workers repay what they cost to set up
 * @param rulesPerPass each takes a bit of a bigint; fewer means more scans
 * @param patternsPerPass PostgreSQL keeps 32 compiled; one more, and every row recompiles them all
 * @param sampleShare of the rows, to learn common values from; more finds rarer ones and takes longer
 */
public record Tuning(long largeRows, int rulesPerPass, int patternsPerPass, double sampleShare) {
    public static final Tuning DEFAULT = new Tuning(50_000, 62, 28, 0.04);

    public Tuning unshared() {
        return new Tuning(largeRows, 1, patternsPerPass, sampleShare);
    }
}
