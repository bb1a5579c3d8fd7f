package sluice.engine.fuzzy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.matching.Decisions;
import sluice.sql.Quote;

/**
 * Stewards' standing decisions, as pairs of this run's rows.
 *
 * @param applied how many found their rows
 * @param lapsed how many found their input row, but not the reference's
 */
record Rulings(Decisions decisions, int applied, int lapsed) {
    private record Ruling(boolean same, Side one, Side other, boolean twins) {}

    private record Side(String key, long fingerprint) {}

    /** @param reference the reference's keys, for a lookup */
    static Rulings of(Options options, Input input, @Nullable Texts reference) {
        List<Ruling> rulings = options.session()
                .query(
                        """
                SELECT verdict = 'same', key_in, fingerprint, other_key, other_fingerprint, fingerprint = other_fingerprint
                FROM dq.fuzzy_standing_decisions WHERE dq_rule_id = %s AND (other_fingerprint IS NULL) = %b
                ORDER BY decision_id DESC""".formatted(Quote.literal(options.ruleId()), reference != null),
                        row -> new Ruling(
                                row.getBoolean(1),
                                new Side(row.getString(2), row.getLong(3)),
                                new Side(row.getString(4), row.getLong(5)),
                                row.getBoolean(6)));
        if (rulings.isEmpty()) {
            return new Rulings(Decisions.NONE, 0, 0);
        }
        Function<Side, Object> identity = side -> options.stableKey() ? side.key() : (Object) side.fingerprint();
        Map<Object, List<Integer>> rows = find(
                rulings.stream()
                        .flatMap(ruling -> Stream.of(ruling.one(), ruling.other()))
                        .map(identity),
                input.size(),
                row -> options.stableKey() ? input.keys().get(row) : (Object) input.fingerprints()[row]);
        Map<Object, List<Integer>> references = reference == null
                ? Map.of()
                : find(rulings.stream().map(ruling -> ruling.other().key()), reference.size(), reference::get);
        BiFunction<Ruling, Side, List<Integer>> rowsOf =
                (ruling, side) -> rows.getOrDefault(identity.apply(side), List.of()).stream()
                        .filter(row -> !ruling.twins()
                                || side.key().equals(input.keys().get(row)))
                        .toList();

        List<Decisions.Pair> same = new ArrayList<>();
        List<Decisions.Pair> different = new ArrayList<>();
        Set<Object> translated = new HashSet<>();
        int applied = 0;
        int lapsed = 0;
        for (Ruling ruling : rulings) {
            List<Integer> ones = rowsOf.apply(ruling, ruling.one());
            List<Integer> others = reference == null
                    ? rowsOf.apply(ruling, ruling.other())
                    : references.getOrDefault(ruling.other().key(), List.of());
            // A row has one translation: the latest.
            if (ones.isEmpty()
                    || (reference != null && ruling.same() && !translated.add(identity.apply(ruling.one())))) {
                continue;
            }
            if (others.isEmpty()) {
                lapsed += reference != null && ruling.same() ? 1 : 0;
                continue;
            }
            applied++;
            pair(
                    ones,
                    reference != null && ruling.same() ? others.subList(0, 1) : others,
                    reference != null,
                    ruling.same() ? same : different);
        }
        return new Rulings(new Decisions(same, different), applied, lapsed);
    }

    /** Every pair would be quadratic. In a de-dupe, equal rows stay together, so the first stands for the rest. */
    private static void pair(List<Integer> ones, List<Integer> others, boolean every, List<Decisions.Pair> pairs) {
        for (int i = 0; i < ones.size(); i++) {
            for (int other : every || i == 0 ? others : others.subList(0, 1)) {
                pairs.add(new Decisions.Pair(ones.get(i), other));
            }
        }
    }

    private static Map<Object, List<Integer>> find(Stream<?> wanted, int size, IntFunction<@Nullable Object> identity) {
        Map<Object, List<Integer>> found = new HashMap<>();
        wanted.forEach(each -> found.put(each, new ArrayList<>()));
        for (int row = 0; row < size; row++) {
            List<Integer> rows = found.get(identity.apply(row));
            if (rows != null) {
                rows.add(row);
            }
        }
        return found;
    }
}
