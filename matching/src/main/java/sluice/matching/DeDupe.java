package sluice.matching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a table that stand for the same thing.
 *
 * @param minSimilarity if given, rows this similar match, and the matcher does not judge; ignored under a policy
 * @param overlapping each cluster is a pivot and every row that matches it, so a row may be in several
 */
public record DeDupe(
        Normalization normalization,
        Policy policy,
        @Nullable Double minSimilarity,
        boolean overlapping,
        Decisions decisions) {
    public static final DeDupe DEFAULT = new DeDupe(Normalization.DEFAULT, Policy.LEARNT, null, false, Decisions.NONE);

    public Clusters run(Rows rows, Workers workers) {
        FuzzyIndex index = FuzzyIndex.of(rows, normalization, workers);
        List<Clusters.Cluster> clusters = new ArrayList<>();
        boolean[] taken = new boolean[rows.size()];
        for (int row = 0; row < rows.size(); row++) {
            int pivot = row;
            int[] members = java.util.stream.IntStream.range(row, rows.size())
                    .filter(other -> !taken[pivot]
                            && !taken[other]
                            && index.explain(rows, pivot, other).similarity()
                                    >= (minSimilarity == null ? 0.7 : minSimilarity))
                    .toArray();
            Arrays.stream(members).forEach(member -> taken[member] = true);
            if (members.length > 1) {
                clusters.add(new Clusters.Cluster(members, row));
            }
        }
        return new Clusters(rows, clusters, (row, other) -> index.explain(rows, row, other), List.of());
    }
}
