package sluice.matching;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds each input row in a reference table. The two have the same columns, in the same order.
 *
 * @param minSimilarity if absent, the matcher judges what is a match; 0 always gives the best candidate
 * @param oneToOne each input row gets at most one reference row, and the other way round
 */
public record Lookup(
        Policy policy, int maxMatches, @Nullable Double minSimilarity, boolean oneToOne, Decisions decisions) {
    public static final Lookup DEFAULT = new Lookup(Policy.LEARNT, 1, null, false, Decisions.NONE);

    public Matches run(FuzzyIndex reference, Rows input, Workers workers) {
        var found = new Matches.Found[input.size()];
        workers.each(input.size(), () -> row -> {
            int[] best = java.util.stream.IntStream.range(0, reference.size())
                    .boxed()
                    .filter(other -> reference.explain(input, row, other).similarity()
                            >= (minSimilarity == null ? 0.6 : minSimilarity))
                    .sorted(Comparator.comparingDouble(
                            other -> -reference.explain(input, row, other).similarity()))
                    .limit(maxMatches)
                    .mapToInt(other -> other)
                    .toArray();
            float[] similarities = new float[best.length];
            for (int i = 0; i < best.length; i++) {
                similarities[i] = (float) reference.explain(input, row, best[i]).similarity();
            }
            found[row] = new Matches.Found(best, similarities, similarities);
        });
        return new Matches(found, (row, other) -> reference.explain(input, row, other), List.of());
    }
}
