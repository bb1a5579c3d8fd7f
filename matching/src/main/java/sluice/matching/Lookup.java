package sluice.matching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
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

    /** How many choices each row brings to a one-to-one assignment, beyond one for each of its equals. */
    private static final int CHOICES = 8;

    /** Where the matcher judges, a row's matches must together have this confidence. */
    private static final double LIKELY = 0.5;

    private record Choice(int row, int reference, float similarity, float confidence, double rank) {}

    public Lookup {
        if (maxMatches < 1) {
            throw new IllegalArgumentException("the number of matches must be 1 or more");
        }
        if (minSimilarity != null) {
            Policy.requireFraction(minSimilarity, "the minimum similarity");
        }
    }

    public Matches run(FuzzyIndex reference, Rows input, Workers workers) {
        Table asked = reference.prepare(input, workers);
        Rules.requireColumns(policy, input.columns());
        decisions.requireRows(input.size(), reference.size());
        var shortlists = new Shortlists(asked, reference, this, workers);
        Map<Integer, Set<Integer>> same = byRow(decisions.same());
        Map<Integer, Set<Integer>> different = byRow(decisions.different());
        var found = new Matches.Found[input.size()];
        boolean[] offered = new boolean[asked.size()];
        List<Choice> offers = Collections.synchronizedList(new ArrayList<>());
        workers.each(asked.size(), () -> {
            var rules = new Rules(policy);
            var wording = new Wording();
            return profile -> {
                List<Shortlists.Candidate> candidates = shortlists.of(profile, rules, wording);
                int[] rows = asked.rowsOfProfile.get(profile);
                for (int i = 0; i < rows.length; i++) {
                    int row = rows[i];
                    Set<Integer> settled = new HashSet<>(different.getOrDefault(row, Set.of()));
                    List<Choice> choices = new ArrayList<>();
                    for (int other : same.getOrDefault(row, Set.of())) {
                        if (settled.add(other)) {
                            choices.add(new Choice(
                                    row,
                                    other,
                                    (float) shortlists.explain(row, other).similarity(),
                                    1,
                                    Double.MAX_VALUE));
                        }
                    }
                    choose(row, oneToOne ? i : 0, candidates, reference.table().rowsOfProfile, settled, choices);
                    found[row] = found(oneToOne ? List.of() : choices.subList(0, Math.min(maxMatches, choices.size())));
                    offered[profile] |= !choices.isEmpty();
                    offers.addAll(oneToOne ? choices : List.of());
                }
            };
        });
        assign(offers, found, reference.size());
        return new Matches(found, shortlists::explain, shortlists.advice(profile -> offered[profile]));
    }

    /** Adds the rows of the accepted candidates. The {@code nth} of equal input rows starts at the nth of equal references. */
    private void choose(
            int row,
            int nth,
            List<Shortlists.Candidate> all,
            Lists rowsOf,
            Set<Integer> settled,
            List<Choice> choices) {
        boolean judged = minSimilarity == null && policy.rules().isEmpty();
        int limit = oneToOne ? CHOICES : maxMatches;
        List<Shortlists.Candidate> candidates = settled.isEmpty()
                ? all
                : all.stream()
                        .filter(one -> !Arrays.stream(rowsOf.get(one.profile())).allMatch(settled::contains))
                        .toList();
        int before = choices.size();
        double likely = 0;
        double top = candidates.isEmpty() ? 0 : candidates.get(0).rank();
        double crowd = 0;
        for (Shortlists.Candidate candidate : candidates) {
            crowd += Rarity.exp2(candidate.rank() - top) * rowsOf.size(candidate.profile());
        }
        for (Shortlists.Candidate candidate : candidates) {
            int size = rowsOf.size(candidate.profile());
            double confidence = Rarity.exp2(candidate.rank() - top) / crowd / (1 + Rarity.exp2(-candidate.odds()));
            // Equal reference rows are one answer. In a one-to-one lookup, any choice may end up as the only one.
            if (!candidate.accepted()
                    || choices.size() >= limit
                    || (judged && oneToOne && confidence * size < LIKELY)) {
                continue;
            }
            likely += confidence * size;
            for (int i = 0; i < size && choices.size() < limit; i++) {
                int other = rowsOf.items[rowsOf.starts[candidate.profile()] + (nth + i) % size];
                if (!settled.contains(other)) {
                    choices.add(new Choice(
                            row, other, candidate.similarity(), (float) confidence, candidate.rank() - i * 1e-9));
                }
            }
        }
        if (judged && likely < LIKELY) {
            choices.subList(before, choices.size()).clear();
        }
    }

    /** Gives out each reference row once, best pair first. */
    private static void assign(List<Choice> offers, Matches.Found[] found, int references) {
        offers.sort(Comparator.comparingDouble(Choice::rank)
                .reversed()
                .thenComparingInt(Choice::row)
                .thenComparingInt(Choice::reference));
        boolean[] taken = new boolean[references];
        for (Choice offer : offers) {
            if (!taken[offer.reference()] && found[offer.row()].references().length == 0) {
                taken[offer.reference()] = true;
                found[offer.row()] = found(List.of(offer));
            }
        }
    }

    private static Matches.Found found(List<Choice> choices) {
        int count = choices.size();
        var found = count == 0
                ? Matches.Found.NOTHING
                : new Matches.Found(new int[count], new float[count], new float[count]);
        for (int i = 0; i < count; i++) {
            found.references()[i] = choices.get(i).reference();
            found.similarities()[i] = choices.get(i).similarity();
            found.confidences()[i] = choices.get(i).confidence();
        }
        return found;
    }

    private static Map<Integer, Set<Integer>> byRow(List<Decisions.Pair> pairs) {
        Map<Integer, Set<Integer>> others = new HashMap<>();
        pairs.forEach(pair ->
                others.computeIfAbsent(pair.row(), row -> new TreeSet<>()).add(pair.other()));
        return others;
    }
}
