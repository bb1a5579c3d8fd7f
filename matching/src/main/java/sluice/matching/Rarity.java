package sluice.matching;

/**
 * The chance that a row has a given value or token, from counts. Counts say nothing of what was seen once, or in a tiny
 * table, so the share of such items (Good-Turing) is spread by a prior that falls with an item's length.
 */
final class Rarity {
    /** The prior weighs as much as this many rows. */
    static final int PRIOR_ROWS = 200;

    private static final double LN_2 = Math.log(2);

    private final double rows;
    private final double novel;
    private final double collision;

    Rarity(int[] counts, int present) {
        rows = present + PRIOR_ROWS;
        long once = 0;
        long pairs = 0;
        for (int count : counts) {
            once += count == 1 ? 1 : 0;
            pairs += (long) count * (count - 1);
        }
        novel = Math.min(1, (once + PRIOR_ROWS) / rows);
        collision = pairs / rows / rows;
    }

    /** The surprise, in bits, of an item that {@code others} rows have beside those at hand. */
    float bits(int others, double priorBits) {
        double counted = others > 0 ? others / rows : Math.min(1 / rows, collision);
        return (float) -log2(Math.min(1, counted + novel * exp2(-Math.min(priorBits, 60))));
    }

    /** The chance that two rows agree. */
    double collision() {
        return collision;
    }

    static double log2(double x) {
        return Math.log(x) / LN_2;
    }

    static double exp2(double x) {
        return Math.exp(x * LN_2);
    }
}
