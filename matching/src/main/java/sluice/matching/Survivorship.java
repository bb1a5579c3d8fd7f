package sluice.matching;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** Chooses the row that stands for a cluster. Completeness and length are those of the matched columns. */
public sealed interface Survivorship {
    enum By implements Survivorship {
        PIVOT,
        MOST_COMPLETE,
        LONGEST,
        MOST_COMPLETE_AND_LONGEST
    }

    /** The row with the lowest rank survives. */
    record Ranked(IntToLongFunction rank) implements Survivorship {}

    /** The survivor of each cluster. A {@code preferred} row beats any other, and ties go to the lowest row. */
    default int[] survivors(Clusters clusters, IntPredicate preferred) {
        int[] survivors = new int[clusters.count()];
        Arrays.setAll(survivors, cluster -> {
            int[] members = clusters.members(cluster);
            int[] first = Arrays.stream(members).filter(preferred).toArray();
            int best = -1;
            long lowest = 0;
            for (int row : first.length > 0 ? first : members) {
                long rank = rank(clusters, cluster, row);
                if (best < 0 || rank < lowest) {
                    best = row;
                    lowest = rank;
                }
            }
            return best;
        });
        return survivors;
    }

    private long rank(Clusters clusters, int cluster, int row) {
        if (this instanceof Ranked ranked) {
            return ranked.rank().applyAsLong(row);
        }
        if (this == By.PIVOT) {
            int pivot = clusters.pivot(cluster);
            return row == pivot ? Long.MIN_VALUE : -Math.round(clusters.score(row, pivot) * 1e9);
        }
        long present = 0;
        long length = 0;
        for (int column = 0; column < clusters.rows().columns(); column++) {
            String value = Placeholders.orNull(clusters.rows().value(row, column));
            if (value != null) {
                present++;
                length += value.strip().length();
            }
        }
        return this == By.LONGEST ? -length : -((present << 40) + (this == By.MOST_COMPLETE ? 0 : length));
    }
}
