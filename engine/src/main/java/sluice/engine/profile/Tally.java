package sluice.engine.profile;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How often each value occurs, in a column or in a sample of it. Missing values are left out. */
public record Tally(Map<String, Long> counts) {
    public static Tally of(List<? extends @Nullable String> values) {
        Map<String, Long> counts = new HashMap<>();
        for (String value : values) {
            if (value != null) {
                counts.merge(value, 1L, Long::sum);
            }
        }
        return new Tally(counts);
    }

    public long total() {
        return count(value -> true);
    }

    public long count(Predicate<String> test) {
        return counts.entrySet().stream()
                .filter(entry -> test.test(entry.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    public double share(Predicate<String> test) {
        return count(test) / (double) Math.max(1, total());
    }

    public long singles() {
        return counts.values().stream().filter(count -> count == 1).count();
    }

    /** The commonest first. */
    public List<Map.Entry<String, Long>> top(int limit) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(limit)
                .map(entry -> Map.entry(entry.getKey(), entry.getValue()))
                .toList();
    }

    Tally thinned(int limit) {
        return new Tally(top(limit).stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public Tally by(UnaryOperator<String> form) {
        Map<String, Long> forms = new HashMap<>();
        counts.forEach((value, count) -> forms.merge(form.apply(value), count, Long::sum));
        return new Tally(forms);
    }

    /** Writes each capital as A, other letter as a, and digit as 9. */
    public static String shape(String value) {
        StringBuilder shape = new StringBuilder();
        value.codePoints()
                .forEach(c -> shape.appendCodePoint(
                        c >= '0' && c <= '9' ? '9' : Character.isUpperCase(c) ? 'A' : Character.isLetter(c) ? 'a' : c));
        return shape.toString();
    }

    public Spread spread(ValueType type) {
        Function<String, @Nullable BigDecimal> reader = type.reader();
        NavigableMap<BigDecimal, Long> positions = new TreeMap<>();
        counts.forEach((value, count) -> {
            BigDecimal position = reader.apply(value);
            if (position != null && Double.isFinite(position.doubleValue())) {
                positions.merge(position, count, Long::sum);
            }
        });
        return new Spread(positions);
    }
}
