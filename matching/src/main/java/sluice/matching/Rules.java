package sluice.matching;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Applies a {@link Policy} to pairs of profiles. One thread may use an instance. */
final class Rules {
    /** How many neighbours in each of {@link #orders} are tried. */
    static final int WINDOW = 8;

    private static final double ROUNDING = 1e-6;

    private final Policy policy;
    private final Likeness likeness = new Likeness();

    Rules(Policy policy) {
        this.policy = policy;
    }

    static void requireColumns(Policy policy, int columns) {
        for (Policy.Rule rule : policy.rules()) {
            if (rule.terms().stream().anyMatch(term -> term.column() < 0 || term.column() >= columns)) {
                throw new IllegalArgumentException("rule " + rule.name() + " names a column that the rows lack");
            }
        }
    }

    /** The best score among the rules that hold, or -1. */
    double score(Value[] a, Value[] b) {
        double best = -1;
        for (Policy.Rule rule : policy.rules()) {
            best = Math.max(best, score(rule, a, b));
        }
        return best;
    }

    private double score(Policy.Rule rule, Value[] a, Value[] b) {
        double agreed = 0;
        double weight = 0;
        boolean any = false;
        for (Policy.Term term : rule.terms()) {
            double similarity = similarity(term, a, b);
            if (similarity + ROUNDING < (term.prerequisite() ? 1 : term.minSimilarity())) {
                return -1;
            }
            any |= similarity > 0;
            agreed += weight(term) * similarity;
            weight += weight(term);
        }
        double score = weight == 0 ? 1 : agreed / weight;
        return any && score + ROUNDING >= rule.minScore() ? score : -1;
    }

    private static double weight(Policy.Term term) {
        return term.prerequisite() ? 0 : term.weight();
    }

    /** By the best rule that holds or, if none does, by the first. */
    Explanation explain(Value[] a, Value[] b) {
        double best = score(a, b);
        Policy.Rule rule = policy.rules().stream()
                .filter(one -> score(one, a, b) == best)
                .findFirst()
                .orElseThrow();
        double weight = rule.terms().stream().mapToDouble(Rules::weight).sum();
        List<Explanation.Column> columns = new ArrayList<>();
        double score = 0;
        for (int column = 0; column < a.length; column++) {
            likeness.compare(a[column], b[column]);
            double similarity = likeness.similarity;
            double contribution = 0;
            for (Policy.Term term : rule.terms()) {
                if (term.column() == column) {
                    similarity = similarity(term, a, b);
                    contribution += weight == 0 ? similarity / rule.terms().size() : similarity * weight(term) / weight;
                }
            }
            score += contribution;
            columns.add(new Explanation.Column(a[column].missing() || b[column].missing(), similarity, contribution));
        }
        return new Explanation(best < 0 ? Math.min(1, score) : best, best < 0 ? null : rule.name(), columns);
    }

    private double similarity(Policy.Term term, Value[] left, Value[] right) {
        Value a = left[term.column()];
        Value b = right[term.column()];
        if (a.missing() || b.missing()) {
            return 0;
        }
        if (a.hash == b.hash) {
            return 1;
        }
        if (term.comparison() instanceof Policy.Similar similar) {
            likeness.compare(a, b);
            Policy.Numerals significant = similar.significant();
            boolean leading = significant == Policy.Numerals.LEADING || significant == Policy.Numerals.BOTH;
            boolean trailing = significant == Policy.Numerals.TRAILING || significant == Policy.Numerals.BOTH;
            return (leading && !numeral(a, true).equals(numeral(b, true)))
                            || (trailing && !numeral(a, false).equals(numeral(b, false)))
                    ? 0
                    : likeness.similarity;
        }
        double x = position(term, a);
        double y = position(term, b);
        double tolerance = term.comparison() instanceof Policy.NumberWithin number
                ? Math.max(number.amount(), number.percent() / 100 * Math.max(Math.abs(x), Math.abs(y)))
                : term.comparison() instanceof Policy.DateWithin date ? date.days() : 0;
        return Math.abs(x - y) <= tolerance * (1 + ROUNDING) ? 1 : 0;
    }

    private static String numeral(Value value, boolean leading) {
        char[] chars = value.tokens[leading ? 0 : value.tokens.length - 1].chars;
        int count = 0;
        while (count < chars.length && Character.isDigit(chars[leading ? count : chars.length - 1 - count])) {
            count++;
        }
        return new String(chars, leading ? 0 : chars.length - count, count);
    }

    /** The value as a number or a day, if the term has a tolerance and the value is one; else NaN. */
    private static double position(Policy.Term term, Value value) {
        if (term.comparison() instanceof Policy.NumberWithin) {
            String text = value.text();
            return Normalization.isNumber(text) ? Double.parseDouble(text) : Double.NaN;
        }
        if (term.comparison() instanceof Policy.DateWithin && value.length >= 8) {
            String text = value.text().replace(' ', '-');
            try {
                return (double) LocalDate.parse(text.substring(0, Math.min(10, text.length())))
                        .toEpochDay();
            } catch (DateTimeException e) {
                return Double.NaN;
            }
        }
        return Double.NaN;
    }

    /**
     * Orders in which profiles that a rule may match lie close: by its exact columns, and then by each of its other
     * columns in turn. Shared tokens would not find numbers or dates that are merely near.
     */
    static List<int[]> orders(Policy policy, Value[][] profiles, Workers workers) {
        List<int[]> orders = new ArrayList<>();
        for (Policy.Rule rule : policy.rules()) {
            List<int[]> exact = new ArrayList<>();
            List<int[]> loose = new ArrayList<>();
            for (Policy.Term term : rule.terms()) {
                workers.check();
                boolean fixed =
                        (term.prerequisite() || term.minSimilarity() > 0) && term.comparison() instanceof Policy.Exact;
                (fixed ? exact : loose).add(ranks(term, profiles));
            }
            for (int turn = 0; turn < Math.max(1, loose.size()); turn++) {
                int[] order = IntStream.range(0, profiles.length).toArray();
                Collections.rotate(loose, 1);
                List<int[]> keys = Stream.concat(exact.stream(), loose.stream()).toList();
                for (int key = keys.size() - 1; key >= 0; key--) {
                    order = Lists.sorted(order, keys.get(key), profiles.length);
                }
                orders.add(order);
            }
        }
        return orders;
    }

    private static int[] ranks(Policy.Term term, Value[][] profiles) {
        record Key(double position, String text) {}
        Key[] keys = Arrays.stream(profiles)
                .map(profile -> profile[term.column()])
                .map(value -> new Key(position(term, value), value.text()))
                .toArray(Key[]::new);
        Comparator<Key> order = Comparator.comparingDouble(Key::position).thenComparing(Key::text);
        Key[] sorted = Arrays.stream(keys).distinct().sorted(order).toArray(Key[]::new);
        return Arrays.stream(keys)
                .mapToInt(key -> Arrays.binarySearch(sorted, key, order))
                .toArray();
    }
}
