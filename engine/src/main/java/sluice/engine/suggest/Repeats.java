package sluice.engine.suggest;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import sluice.engine.profile.Source;

/** The rows that repeat a nearly unique column. They are no duplicates if a line or version number tells them apart. */
record Repeats(Source source, Field key) {
    private static final double BY_CHANCE = 0.001;

    /** @param pairs the distinct pairs of the key and this column */
    record Part(Field field, long pairs) {}

    Optional<Part> toldApartBy(List<Field> fields) {
        long repeats = key.profile().present() - key.profile().distinct();
        // A nearly unique column, such as a row counter, tells any rows apart.
        List<Field> others = fields.stream()
                .filter(field -> !field.name().equals(key.name())
                        && field.profile().distinct() > 0
                        && field.distinctShare() < 0.9)
                .toList();
        if (repeats == 0 || others.isEmpty()) {
            return Optional.empty();
        }
        return parts(others).stream()
                .filter(part -> beatsChance(repeats, key.profile().present() - part.pairs(), agreement(part.field())))
                .max(Comparator.comparingLong(Part::pairs).thenComparingDouble(part -> agreement(part.field())));
    }

    private List<Part> parts(List<Field> others) {
        String query = """
                SELECT %1$s FROM (
                    SELECT %2$s FROM %3$s
                    WHERE %4$s IN (SELECT %4$s FROM %3$s GROUP BY 1 HAVING count(*) > 1) GROUP BY %4$s) repeated""".formatted(
                IntStream.range(0, others.size())
                        .mapToObj("sum(c%d - 1)"::formatted)
                        .collect(joining(", ")),
                IntStream.range(0, others.size())
                        .mapToObj(i -> "count(DISTINCT coalesce(%s, '')) AS c%d"
                                .formatted(source.value(others.get(i).profile().column()), i))
                        .collect(joining(", ")),
                source.stage().from(),
                source.value(key.profile().column()));
        return source.session().one(query, row -> {
            List<Part> parts = new ArrayList<>();
            for (Field other : others) {
                parts.add(new Part(other, key.profile().distinct() + row.getLong(parts.size() + 1)));
            }
            return parts;
        });
    }

    /** The chance that two rows taken at random have the same value. */
    private static double agreement(Field field) {
        double rows = field.sample().size();
        return field.sample().stream()
                        .collect(groupingBy(value -> Objects.requireNonNullElse(value, ""), counting()))
                        .values()
                        .stream()
                        .mapToDouble(count -> count * (count - 1.0))
                        .sum()
                / Math.max(1, rows * (rows - 1));
    }

    /**
     * Some repeats may be left, so that a few true duplicates do not hide the line number. The odds of leaving so few
     * are Chernoff's bound for a binomial.
     */
    private static boolean beatsChance(long repeats, long left, double agreement) {
        double share = left / (double) repeats;
        double surprise = (repeats - left) * Math.log((1 - share) / (1 - agreement))
                + (left == 0 ? 0 : left * Math.log(share / agreement));
        return share <= agreement / 2 && surprise >= -Math.log(BY_CHANCE);
    }
}
