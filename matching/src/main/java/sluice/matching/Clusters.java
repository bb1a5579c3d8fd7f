package sluice.matching;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The groups of two or more rows that {@link DeDupe} found, in order of their lowest rows. Members are in row order. A
 * row is in at most one cluster, unless overlapping clusters were asked for.
 */
public final class Clusters {
    private final Rows rows;
    private final List<Cluster> clusters;
    private final BiFunction<Integer, Integer, Explanation> explainer;
    private final List<Advice> advice;

    /** {@code matched} rows are in a cluster. The sizes are 0 if there is none. */
    public record Statistics(int matched, int unmatched, int clusters, int smallest, double mean, int largest) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to box.
    record Cluster(int[] members, int pivot) {}

    Clusters(
            Rows rows,
            List<Cluster> clusters,
            BiFunction<Integer, Integer, Explanation> explainer,
            List<Advice> advice) {
        this.rows = rows;
        this.clusters = clusters;
        this.explainer = explainer;
        this.advice = advice;
    }

    public int count() {
        return clusters.size();
    }

    /** A copy of the cluster's row numbers. */
    public int[] members(int cluster) {
        return clusters.get(cluster).members().clone();
    }

    /** The row that is most like the others. */
    public int pivot(int cluster) {
        return clusters.get(cluster).pivot();
    }

    /** A member's score: its similarity to another row, usually its survivor. 1 for a row and itself. */
    public double score(int row, int other) {
        return row == other ? 1 : explain(row, other).similarity();
    }

    /** Worked out on demand, and safe to call from several threads. */
    public Explanation explain(int row, int other) {
        return explainer.apply(row, other);
    }

    public Statistics statistics() {
        var matched = new java.util.BitSet();
        clusters.forEach(cluster -> Arrays.stream(cluster.members()).forEach(matched::set));
        var sizes =
                clusters.stream().mapToInt(cluster -> cluster.members().length).summaryStatistics();
        int count = matched.cardinality();
        return new Statistics(
                count,
                rows.size() - count,
                count(),
                count == 0 ? 0 : sizes.getMin(),
                sizes.getAverage(),
                Math.max(0, sizes.getMax()));
    }

    public List<Advice> advice() {
        return advice;
    }

    Rows rows() {
        return rows;
    }
}
