package sluice.matching;

/**
 * Tells duplicates from relatives: members of a household, variants of a product, neighbouring codes. Relatives agree
 * far beyond chance, so weights alone accept them. But errors strike columns more or less independently, so the number
 * of duplicates with no conflict predicts how many have any given set of conflicts. Where far more pairs show a set than
 * that, they are relatives.
 */
final class Relatives {
    /** How far the true number may exceed the prediction. */
    private static final double TOLERANCE = Tune.get("tol", 2);
    /** Sets of conflicts that are this rare beside the clean pairs pass as accidents. */
    private static final double ACCIDENTS = Tune.get("acc", 0.01);

    private static final int SLOTS = 1 << 16;

    private final double[] seen;
    private final double[] odds;

    /** @param odds for each column, conflicts per agreement among duplicates */
    Relatives(double[] odds) {
        this.odds = odds;
        seen = new double[odds.length < 16 ? 1 << odds.length : SLOTS];
    }

    /** Counts a pair that the weights alone give this probability. {@code conflicts} has a bit for each column. */
    void count(long conflicts, double probability) {
        seen[slot(conflicts)] += probability;
    }

    /** The share of the pairs with these conflicts that duplicates can account for; 1 or more means all. */
    double explained(long conflicts, float similarity) {
        if (conflicts == 0) {
            return 1;
        }
        double expected = TOLERANCE;
        for (long rest = conflicts; rest != 0; rest &= rest - 1) {
            expected *= odds[Long.numberOfTrailingZeros(rest)];
        }
        // A tiny table has no counts to go by, so there a lone conflict among much agreement passes.
        double benefit = Long.bitCount(conflicts) == 1 && similarity >= 0.75 && odds.length > 2 ? 1 : 0;
        return (seen[0] * (expected + ACCIDENTS) + benefit) / Math.max(1, seen[slot(conflicts)]);
    }

    /** Whether the column alone parts many pairs, and hardly any pair is free of conflicts. */
    boolean nearlyAlwaysConflicts(int column) {
        return odds.length > 2 && seen[slot(1L << column)] > 3 + 20 * seen[0];
    }

    private int slot(long conflicts) {
        return conflicts >>> 15 == 0
                ? (int) conflicts
                : 1 + (int) Long.remainderUnsigned(Token.mix(0, conflicts), SLOTS - 1);
    }
}
