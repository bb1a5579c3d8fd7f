package sluice.matching;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether two profiles of one table match, by one of the three means that {@link DeDupe} offers. */
sealed interface Judge {
    /** A score for each pair, as {@link Scorer} gives it. */
    float[] scores();

    /** A scorer for one thread. */
    Scorer scorer();

    Explanation explain(Value[] a, Value[] b);

    /** Whether rows that all have this profile are duplicates. */
    boolean matchesItself(Value[] profile);

    interface Scorer {
        /** Above 0 for a match, and higher for a better one. From -{@link Linkage#SURE} to that, it is a vote. */
        double score(Value[] a, Value[] b);
    }

    private static float[] scoreEach(Judge judge, Table table, Lists pairs, Workers workers) {
        float[] scores = new float[pairs.items.length];
        workers.each(pairs.count(), () -> {
            Scorer scorer = judge.scorer();
            return profile -> {
                for (int pair = pairs.starts[profile]; pair < pairs.starts[profile + 1]; pair++) {
                    scores[pair] = (float) scorer.score(table.profiles[profile], table.profiles[pairs.items[pair]]);
                }
            };
        });
        return scores;
    }

    record ByPolicy(Policy policy, Table table, Lists pairs, Workers workers) implements Judge {
        @Override
        public float[] scores() {
            return scoreEach(this, table, pairs, workers);
        }

        @Override
        public Scorer scorer() {
            var rules = new Rules(policy);
            return (a, b) -> {
                double score = rules.score(a, b);
                return score < 0 ? -Linkage.SURE / 2 : Linkage.SURE + score;
            };
        }

        @Override
        public Explanation explain(Value[] a, Value[] b) {
            return new Rules(policy).explain(a, b);
        }

        @Override
        public boolean matchesItself(Value[] profile) {
            return scorer().score(profile, profile) > 0;
        }
    }

    /** Learnt weights, or a plain threshold on the similarity if there is a {@code minSimilarity}. */
    final class ByEvidence implements Judge {
        /** One edit in eight letters. */
        private static final double LEAST_FOR_A_WORD = 0.87;

        private final Model model;
        private final Doubts doubts;
        private final Table table;
        private final double[] shares;
        private final @Nullable Double minSimilarity;
        private final float[] scores;
        private final List<Advice> unsure;

        ByEvidence(Table table, double[] shares, Lists pairs, @Nullable Double minSimilarity, Workers workers) {
            this.table = table;
            this.shares = shares;
            this.minSimilarity = minSimilarity;
            var evidence = new Evidence(pairs, table, table, shares, workers);
            model = new Model(table, shares, 0, evidence, workers);
            doubts = new Doubts(table, table, evidence, model);
            scores = new float[pairs.items.length];
            workers.each(pairs.count(), () -> {
                var wording = new Wording();
                return profile -> {
                    for (int pair = pairs.starts[profile]; pair < pairs.starts[profile + 1]; pair++) {
                        scores[pair] = (float) verdict(
                                table.profiles[profile],
                                table.profiles[pairs.items[pair]],
                                model.score(evidence, pair),
                                evidence.similarities[pair],
                                wording);
                    }
                };
            });
            unsure = minSimilarity == null ? unsure(evidence) : List.of();
        }

        private List<Advice> unsure(Evidence evidence) {
            var left = new DoubleSummaryStatistics();
            int guessed = 0;
            for (int pair = 0; pair < scores.length; pair++) {
                guessed += scores[pair] > 0 ? 1 : 0;
                if (scores[pair] <= 0 && model.close(evidence, pair)) {
                    left.accept(evidence.similarities[pair]);
                }
            }
            return Advice.onEvidence(guessed, doubts, left);
        }

        List<Advice> advice() {
            return Stream.concat(Advice.on(table, model).stream(), unsure.stream())
                    .toList();
        }

        /** Iran and Iraq: with nothing else to agree, a short word passes for a slip only if it is much the rarer. */
        private static boolean twoWords(Value[] a, Value[] b, float similarity) {
            return a.length == 1
                    && a[0].tokens.length + b[0].tokens.length == 2
                    && similarity < LEAST_FOR_A_WORD
                    && Math.min(a[0].rows, b[0].rows) * 10L > Math.max(a[0].rows, b[0].rows);
        }

        private double verdict(Value[] a, Value[] b, double score, float similarity, Wording wording) {
            if (minSimilarity == null) {
                boolean refused = twoWords(a, b, similarity) || (score > Model.MARGIN && doubts.refuses(a, b, wording));
                return refused ? -Linkage.SURE : score - Model.MARGIN;
            }
            return similarity > 0 && similarity >= minSimilarity.floatValue()
                    ? Linkage.SURE + similarity
                    : -Linkage.SURE;
        }

        @Override
        public float[] scores() {
            return scores;
        }

        @Override
        public Scorer scorer() {
            var comparison = new Comparison(table, shares);
            var wording = new Wording();
            return (a, b) -> verdict(a, b, model.score(comparison.of(a, b)), comparison.similarity, wording);
        }

        @Override
        public Explanation explain(Value[] a, Value[] b) {
            return model.explain(a, b);
        }

        /** Equal rows are duplicates, unless they are equal mainly in being empty. */
        @Override
        public boolean matchesItself(Value[] profile) {
            double present = 0;
            double usual = 0;
            for (int column = 0; column < profile.length; column++) {
                double bits = table.columns[column].bits() * table.columns[column].present();
                present += profile[column].missing() ? 0 : bits;
                usual += bits;
            }
            return present > usual * 0.75 || (present > 0 && scorer().score(profile, profile) > 0);
        }
    }
}
