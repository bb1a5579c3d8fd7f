package sluice.matching;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Tells duplicates from relatives: members of a household, variants of a product, neighbouring codes. Relatives agree
 * far beyond chance, so weights alone accept them. But errors strike columns more or less independently, so the number
 * of duplicates with no conflict predicts how many have any given set of conflicts. Where far more pairs show a set than
 * that, they are relatives. A set of conflicts is a long with a bit for each column.
 */
final class Relatives {
    /** How far the true number may exceed the prediction. */
    private static final double TOLERANCE = 2;
    /** Sets of conflicts that are this rare beside the clean pairs, and within their noise, pass as accidents. */
    private static final double ACCIDENTS = 0.01;
    /** A column that conflicts more often than this, per agreement, is telling relatives apart. */
    private static final double MOST_ODDS = 0.4;
    /** The same for a column of a few categories, on which two copies disagree more easily. */
    private static final double MOST_CATEGORY_ODDS = 3;

    /** The most pairs, per clean pair after the first few, that may differ in a name alone in a clean table. */
    private static final double MOST_RENAMED = 0.1;

    private static final int FEW_PAIRS = 10;
    /** A set marks relatives if this many pairs show it, and duplicates account for under a quarter of them. */
    private static final int MARK_PAIRS = 5;

    private static final int MOST_MARKS = 16;
    private static final double MARKED = 0.01;

    private final Table table;
    private final double[] shares;
    private final double[] conflicting;
    private final double[] agreeing;
    private final Map<Long, Pairs> sets = new HashMap<>();
    private final Pairs clean = new Pairs();
    /** The sets of conflicts that clearly mark relatives, most common first. */
    private long[] marks = {};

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
        sets.forEach((conflicts, pairs) -> pairs.accepted = pairs.seen * Math.min(1, explained(conflicts, 0, false)));
        sets.values().forEach(pairs -> pairs.seen = 0);
    }

    /** Counts a pair that the weights alone give this probability. */
    void count(long conflicts, double probability) {
        sets.computeIfAbsent(conflicts, set -> new Pairs()).seen += probability;
    }

    void endRound() {
        sets.forEach((conflicts, pairs) -> pairs.expected = expected(conflicts, pairs.accepted));
        marks = sets.entrySet().stream()
                .filter(set ->
                        set.getKey() != 0 && set.getValue().seen >= Math.max(MARK_PAIRS, 4 * set.getValue().expected))
                .sorted(Comparator.comparingDouble(set -> -set.getValue().seen))
                .limit(MOST_MARKS)
                .mapToLong(Map.Entry::getKey)
                .toArray();
    }

    private double expected(long conflicts, double accepted) {
        // Columns that conflict together must show that they conflict elsewhere too, or a set would vouch for itself.
        double own = Long.bitCount(conflicts) > 1 ? accepted : 0;
        double expected = TOLERANCE;
        for (long rest = conflicts; rest != 0; rest &= rest - 1) {
            int column = Long.numberOfTrailingZeros(rest);
            double most = table.columns[column].categorical() ? MOST_CATEGORY_ODDS : MOST_ODDS;
            expected *=
                    Math.pow(Math.min(most, Math.max(0, conflicting[column] - own) / agreeing[column]), shares[column]);
        }
        if (shares.length > 1
                && Long.bitCount(conflicts) == 1
                && table.columns[Long.numberOfTrailingZeros(conflicts)].names()) {
            // Another name, with nothing else to tell the two apart, is just what a household looks like.
            return Math.max(0, clean.seen - FEW_PAIRS)
                    * Math.min(expected, Math.max(MOST_RENAMED, TOLERANCE * usualOdds(conflicts)));
        }
        return clean.seen * expected + Math.min(ACCIDENTS * clean.seen, Math.sqrt(clean.seen) / 2);
    }

    /** How dirty the other identifying columns are. Errors spare no column, whereas relatives spare most. */
    private double usualOdds(long except) {
        double[] odds = IntStream.range(0, shares.length)
                .filter(column -> ((except >>> column) & 1) == 0 && !table.columns[column].categorical())
                .mapToDouble(column -> conflicting[column] / agreeing[column])
                .sorted()
                .toArray();
        // The median, so that one column that often changes, as a street does, does not excuse a household.
        return odds.length == 0 ? 0 : odds[(odds.length - 1) / 2];
    }

    /**
     * The share of the pairs with these conflicts that duplicates can account for; 1 or more means all.
     *
     * @param pardonable the pair passes if it is the only one of its kind, as a tiny table has no counts to go by
     */
    double explained(long conflicts, long missing, boolean pardonable) {
        if (conflicts == 0) {
            return 1;
        }
        for (long mark : marks) {
            // Relatives have errors and gaps too, which add conflicts to their mark or hide some of it.
            if ((mark & conflicts) != 0 && (mark & ~(conflicts | missing)) == 0) {
                return MARKED;
            }
        }
        double benefit = pardonable ? 1 : 0;
        Pairs pairs = sets.get(conflicts);
        return pairs == null ? expected(conflicts, 0) + benefit : (pairs.expected + benefit) / Math.max(1, pairs.seen);
    }

    /** Whether the column alone parts many pairs, and hardly any pair is free of conflicts. */
    boolean nearlyAlwaysConflicts(int column) {
        Pairs pairs = sets.get(1L << column);
        return shares.length > 2 && pairs != null && pairs.seen > 3 + 20 * clean.seen;
    }
}
