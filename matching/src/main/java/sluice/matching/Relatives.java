package sluice.matching;

import java.util.HashMap;
import java.util.Map;

/**
 * Tells duplicates from relatives: members of a household, variants of a product, neighbouring codes. Relatives agree
 * far beyond chance, so weights alone accept them. But errors strike columns more or less independently, so the number
 * of duplicates with no conflict predicts how many have any given set of conflicts. Where far more pairs show a set than
 * that, they are relatives. A set of conflicts is a long with a bit for each column.
 */
final class Relatives {
    /** How far the true number may exceed the prediction. */
    private static final double TOLERANCE = Tune.get("tol", 2);
    /** Sets of conflicts that are this rare beside the clean pairs pass as accidents. */
    private static final double ACCIDENTS = Tune.get("acc", 0.01);
    /** A column that conflicts more often than this, per agreement, is telling relatives apart. */
    private static final double MOST_ODDS = Tune.get("cap", 0.4);
    /** The same for a column of a few categories, which two sources may simply word differently. */
    private static final double MOST_CATEGORY_ODDS = 3;
    private static final double CATEGORY_COLLISION = 1.0 / 32;

    private final Table table;
    private final double[] shares;
    private final double[] conflicting;
    private final double[] agreeing;
    private final Map<Long, Pairs> sets = new HashMap<>();
    private final Pairs clean = new Pairs();

    /** The pairs that show one set of conflicts. */
    private static final class Pairs {
        double seen;
        /** How many of them the last round took for duplicates. */
        double accepted;
        double expected;
    }

    Relatives(Table table, double[] shares) {
        this.table = table;
        this.shares = shares;
        conflicting = new double[shares.length];
        agreeing = new double[shares.length];
        sets.put(0L, clean);
    }

    /** Sets how many duplicates are thought to conflict in a column, and how many to agree. */
    void rate(int column, double conflicts, double agreements) {
        conflicting[column] = conflicts;
        agreeing[column] = agreements;
    }

    void startRound() {
        sets.forEach((conflicts, pairs) -> pairs.accepted = pairs.seen * Math.min(1, explained(conflicts, 0)));
        sets.values().forEach(pairs -> pairs.seen = 0);
    }

    /** Counts a pair that the weights alone give this probability. */
    void count(long conflicts, double probability) {
        sets.computeIfAbsent(conflicts, set -> new Pairs()).seen += probability;
    }

    void endRound() {
        sets.forEach((conflicts, pairs) -> pairs.expected = expected(conflicts, pairs.accepted));
    }

    private double expected(long conflicts, double accepted) {
        // Columns that conflict together must show that they conflict elsewhere too, or a set would vouch for itself.
        double own = Long.bitCount(conflicts) > 1 ? accepted : 0;
        double expected = TOLERANCE;
        for (long rest = conflicts; rest != 0; rest &= rest - 1) {
            int column = Long.numberOfTrailingZeros(rest);
            double most = table.columns[column].collision() > CATEGORY_COLLISION ? MOST_CATEGORY_ODDS : MOST_ODDS;
            expected *= Math.pow(Math.min(most, Math.max(0, conflicting[column] - own) / agreeing[column]), shares[column]);
        }
        return clean.seen * (expected + ACCIDENTS);
    }

    /** The share of the pairs with these conflicts that duplicates can account for; 1 or more means all. */
    double explained(long conflicts, float similarity) {
        if (conflicts == 0) {
            return 1;
        }
        // A tiny table has no counts to go by, so there a lone conflict among much agreement passes.
        double benefit = Long.bitCount(conflicts) == 1 && similarity >= 0.75 && shares.length > 2 ? 1 : 0;
        Pairs pairs = sets.get(conflicts);
        return pairs == null ? expected(conflicts, 0) + benefit : (pairs.expected + benefit) / Math.max(1, pairs.seen);
    }

    /** Whether the column alone parts many pairs, and hardly any pair is free of conflicts. */
    boolean nearlyAlwaysConflicts(int column) {
        Pairs pairs = sets.get(1L << column);
        return shares.length > 2 && pairs != null && pairs.seen > 3 + 20 * clean.seen;
    }
}
