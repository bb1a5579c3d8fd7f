package sluice.matching;

import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a table that stand for the same thing.
 *
 * @param minSimilarity if given, rows this similar match, and the matcher does not judge; ignored under a policy
 * @param overlapping each cluster is a pivot and the rows that match it, so a row may be in several
 */
public record DeDupe(
        Normalization normalization,
        Policy policy,
        @Nullable Double minSimilarity,
        boolean overlapping,
        Decisions decisions) {
    public static final DeDupe DEFAULT = new DeDupe(Normalization.DEFAULT, Policy.LEARNT, null, false, Decisions.NONE);

    /** In bits: a table full of duplicates needs less evidence than its size suggests. */
    private static final double GLANCE_SLACK = 3;

    public DeDupe {
        if (minSimilarity != null) {
            Policy.requireFraction(minSimilarity, "the minimum similarity");
        }
    }

    public Clusters run(Rows rows, Workers workers) {
        Rules.requireColumns(policy, rows.columns());
        decisions.requireRows(rows.size(), rows.size());
        var table = new Table(Encoding.of(rows, normalization, workers), true, workers);
        Lists pairs;
        Judge judge;
        if (policy.rules().isEmpty()) {
            double[] shares = table.shares();
            pairs = Candidates.of(table, Candidates.rotations(table), 1, workers);
            pairs = minSimilarity == null ? promising(pairs, table, shares, workers) : pairs;
            judge = new Judge.ByEvidence(table, shares, pairs, minSimilarity, workers);
        } else {
            pairs = Candidates.of(table, Rules.orders(policy, table.profiles, workers), Rules.WINDOW, workers);
            judge = new Judge.ByPolicy(policy, table, pairs, workers);
        }
        return new Clusters(
                rows,
                new Grouping(table, judge, pairs, decisions).clusters(overlapping, workers),
                (row, other) -> judge.explain(table.row(row), table.row(other)),
                judge instanceof Judge.ByEvidence learnt ? learnt.advice() : Advice.on(table, null));
    }

    /** Drops the pairs whose likeness could not single out a row of the table, even at a generous glance. */
    private static Lists promising(Lists pairs, Table table, double[] shares, Workers workers) {
        double least = Rarity.log2(table.size()) - GLANCE_SLACK;
        var comparison = new Comparison(table, shares);
        boolean[] kept = new boolean[pairs.items.length];
        workers.each(pairs.count(), () -> profile -> {
            for (int pair = pairs.starts[profile]; pair < pairs.starts[profile + 1]; pair++) {
                kept[pair] = comparison.glance(table.profiles[profile], table.profiles[pairs.items[pair]]) >= least;
            }
        });
        var promising = new Lists.Builder();
        for (int profile = 0; profile < pairs.count(); profile++) {
            for (int pair = pairs.starts[profile]; pair < pairs.starts[profile + 1]; pair++) {
                if (kept[pair]) {
                    promising.add(pairs.items[pair]);
                }
            }
            promising.endList();
        }
        return promising.build();
    }
}
