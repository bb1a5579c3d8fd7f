package sluice.matching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For each input profile of a lookup, the reference profiles that may be its match, weighed. */
final class Shortlists {
    private static final int NEAREST = 12;
    private static final int BUDGET = 3000;
    /** A short row may have only common tokens, whose long lists must then be read. */
    private static final int SHORT_ROW_BUDGET = 60_000;
    /** A small input can afford to look further: this many more candidates are shared among its profiles. */
    private static final int SPARE_CANDIDATES = 50_000;

    /** The odds, in bits, of a doubtful match where the input's errors account for it, and where they do not. */
    private static final double BELIEVED = 3;

    private static final double REFUSED = -2;

    private final Table input;
    private final Table reference;
    private final Lookup options;
    private final Lists pairs;
    private final @Nullable Evidence evidence;
    private final @Nullable Model model;
    private final @Nullable Doubts doubts;

    /**
     * @param rank higher for a better candidate
     * @param odds in bits, that it is a match, leaving the other candidates aside
     */
    record Candidate(int profile, float similarity, double rank, double odds, boolean accepted) {}

    Shortlists(Table input, FuzzyIndex index, Lookup options, Workers workers) {
        this.input = input;
        this.options = options;
        reference = index.table();
        pairs = search(index, workers);
        boolean learnt = options.policy().rules().isEmpty();
        evidence = learnt ? new Evidence(pairs, input, reference, index.shares(), workers) : null;
        model = evidence == null ? null : new Model(reference, index.shares(), input.size(), evidence, workers);
        doubts = evidence == null || model == null ? null : new Doubts(input, reference, evidence, model);
    }

    private Lists search(FuzzyIndex index, Workers workers) {
        int limit = NEAREST
                + Math.min(reference.size(), options.maxMatches())
                + Math.min(40, SPARE_CANDIDATES / Math.max(1, input.size()));
        int[][] found = new int[input.size()][];
        workers.each(input.size(), () -> {
            TokenIndex.Searcher searcher = index.tokens().new Searcher();
            return profile -> {
                Value[] query = input.profiles[profile];
                int tokens = TokenIndex.tokenCount(query);
                boolean few = tokens <= Candidates.FEW_TOKENS;
                int[] near = searcher.search(
                        query,
                        limit,
                        few ? SHORT_ROW_BUDGET : Math.max(BUDGET, limit),
                        token -> few || (token.id < 0 && tokens <= 3 * Candidates.FEW_TOKENS));
                found[profile] = with(near, index.find(query));
                for (int other : searcher.nearWhole(query)) {
                    found[profile] = with(found[profile], other);
                }
                if (found[profile].length == 0 && tokens > 0) {
                    found[profile] = IntStream.range(0, Math.min(limit, reference.size()))
                            .toArray();
                }
            };
        });
        addNeighbours(found, workers);
        var lists = new Lists.Builder();
        for (int[] profiles : found) {
            for (int profile : profiles) {
                lists.add(profile);
            }
            lists.endList();
        }
        return lists.build();
    }

    /** Under a policy, adds the reference profiles on either side of each input profile in the rules' orders. */
    private void addNeighbours(int[][] found, Workers workers) {
        Value[][] both = Stream.concat(Arrays.stream(reference.profiles), Arrays.stream(input.profiles))
                .toArray(Value[][]::new);
        int window = Rules.WINDOW + Math.min(reference.size(), options.maxMatches());
        for (int[] order : Rules.orders(options.policy(), both, workers)) {
            int[] references = Arrays.stream(order)
                    .filter(profile -> profile < reference.size())
                    .toArray();
            int passed = 0;
            for (int profile : order) {
                int asked = profile - reference.size();
                passed += asked < 0 ? 1 : 0;
                for (int i = Math.max(0, passed - window);
                        asked >= 0 && i < Math.min(references.length, passed + window);
                        i++) {
                    found[asked] = with(found[asked], references[i]);
                }
            }
        }
    }

    private static int[] with(int[] profiles, int extra) {
        for (int profile : profiles) {
            if (profile == extra) {
                return profiles;
            }
        }
        return extra < 0
                ? profiles
                : IntStream.concat(Arrays.stream(profiles), IntStream.of(extra)).toArray();
    }

    /** Best first. {@code rules} and {@code wording} are the calling thread's. */
    List<Candidate> of(int profile, Rules rules, Wording wording) {
        List<Candidate> candidates = new ArrayList<>();
        Value[] query = input.profiles[profile];
        Double least = options.minSimilarity();
        for (int pair = pairs.starts[profile]; pair < pairs.starts[profile + 1]; pair++) {
            int other = pairs.items[pair];
            if (model == null || evidence == null || doubts == null) {
                double score = rules.score(query, reference.profiles[other]);
                if (score >= 0) {
                    candidates.add(new Candidate(
                            other,
                            (float) score,
                            score,
                            20 * score,
                            least == null || (float) score >= least.floatValue()));
                }
            } else {
                float similarity = evidence.similarities[pair];
                boolean exact = similarity == 1;
                double odds = model.score(evidence, pair);
                if (exact) {
                    odds = Math.max(Linkage.SURE, odds);
                } else if (odds > REFUSED) {
                    odds = Math.min(odds, mostOdds(doubts, doubts.of(query, reference.profiles[other], wording)));
                }
                // With one column there is nothing to weigh, and the similarity is the finer measure.
                double rank = exact
                        ? 1000
                        : query.length == 1 ? 40 * similarity : model.unlimited(evidence, pair) + similarity;
                candidates.add(new Candidate(
                        other,
                        similarity,
                        rank,
                        odds,
                        least == null ? odds > Model.MARGIN : similarity >= least.floatValue()));
            }
        }
        candidates.sort(
                (a, b) -> a.rank() == b.rank() ? a.profile() - b.profile() : Double.compare(b.rank(), a.rank()));
        if (model != null && least == null && query.length == 1 && crowded(candidates)) {
            candidates.clear();
        }
        return candidates;
    }

    /** The weights compare a candidate with a random row. The true row may be absent, and be much more like it. */
    private static double mostOdds(Doubts doubts, Doubts.Kind kind) {
        return switch (kind) {
            case NONE -> Rarity.log2(Doubts.FEW + doubts.plain());
            case DOUBTFUL -> doubts.believed() ? BELIEVED : REFUSED;
            case BASELESS -> -Linkage.SURE;
        };
    }

    /** A value that is as near to three others, as a new code is to its neighbours, is a slip for none of them. */
    private static boolean crowded(List<Candidate> ranked) {
        return ranked.size() > 2 && ranked.get(0).rank() - ranked.get(2).rank() < 1;
    }

    Explanation explain(int row, int other) {
        return model == null
                ? new Rules(options.policy()).explain(input.row(row), reference.row(other))
                : model.explain(input.row(row), reference.row(other));
    }

    /** @param matched whether an input profile got a match */
    List<Advice> advice(IntPredicate matched) {
        List<Advice> advice = new ArrayList<>(Advice.on(reference, model));
        if (model != null && evidence != null && doubts != null && options.minSimilarity() == null) {
            var left = new DoubleSummaryStatistics();
            int guessed = 0;
            for (int profile = 0; profile < pairs.count(); profile++) {
                int best = pairs.starts[profile];
                for (int pair = best; pair < pairs.starts[profile + 1]; pair++) {
                    best = evidence.similarities[pair] > evidence.similarities[best] ? pair : best;
                }
                if (pairs.size(profile) > 0 && evidence.similarities[best] < 1) {
                    guessed += matched.test(profile) ? 1 : 0;
                    if (!matched.test(profile) && model.close(evidence, best)) {
                        left.accept(evidence.similarities[best]);
                    }
                }
            }
            advice.addAll(Advice.onEvidence(guessed, doubts, left));
        }
        return advice;
    }
}
