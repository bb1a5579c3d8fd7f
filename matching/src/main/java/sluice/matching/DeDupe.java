package sluice.matching;

import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a table that stand for the same thing.
 *
 * @param minSimilarity if given, rows this similar match, and the matcher does not judge; ignored under a policy
 * @param overlapping a cluster also takes in the rows of other clusters that match one of its members
 */
public record DeDupe(
        Normalization normalization,
        Policy policy,
        @Nullable Double minSimilarity,
        boolean overlapping,
        Decisions decisions) {
    public static final DeDupe DEFAULT = new DeDupe(Normalization.DEFAULT, Policy.LEARNT, null, false, Decisions.NONE);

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
                new Grouping(table, judge, pairs, decisions, workers).clusters(overlapping),
                (row, other) -> judge.explain(table.row(row), table.row(other)),
                Advice.on(table, judge instanceof Judge.ByEvidence learnt ? learnt.model() : null));
    }

    /** Drops the pairs whose likeness could not single out a row of the table, even at a generous glance. */
    private static Lists promising(Lists pairs, Table table, double[] shares, Workers workers) {
        double least = Rarity.log2(table.size()) - Tune.get("glance", 3);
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
