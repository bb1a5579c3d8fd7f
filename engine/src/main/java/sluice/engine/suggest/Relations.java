package sluice.engine.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import sluice.engine.profile.ValueType;

/** Proposes rules between two columns of a row, where the sample holds them far more often than chance would. */
final class Relations {
    /** The work grows with the square of the columns. */
    private static final int MOST_COLUMNS = 40;

    private Relations() {}

    /** For each column, the one with the fewest values that decides it. */
    static List<Proposal> dependencies(List<Field> fields) {
        List<Field> repeating = fields.stream()
                .filter(field -> field.profile().distinct() > 1 && field.distinctShare() <= 0.5)
                .sorted(Comparator.comparing(field -> field.profile().distinct()))
                .limit(MOST_COLUMNS)
                .toList();
        return repeating.stream()
                .flatMap(dependent -> repeating.stream()
                        .filter(determinant -> !determinant.name().equals(dependent.name())
                                && !determinant.type().name().equals("decimal"))
                        .flatMap(determinant -> dependency(determinant, dependent).stream())
                        .findFirst()
                        .stream())
                .toList();
    }

    private static Optional<Proposal> dependency(Field determinant, Field dependent) {
        Map<String, Map<String, Long>> groups = new HashMap<>();
        for (int row = 0; row < determinant.sample().size(); row++) {
            String key = determinant.sample().get(row);
            String value = dependent.sample().get(row);
            if (key != null && value != null) {
                groups.computeIfAbsent(key, any -> new HashMap<>()).merge(value, 1L, Long::sum);
            }
        }
        // A group's first row agrees with itself, and is no evidence.
        long repeats = 0;
        long against = 0;
        Map<String, Long> overall = new HashMap<>();
        for (Map<String, Long> group : groups.values()) {
            long rows = group.values().stream().mapToLong(Long::longValue).sum();
            repeats += rows - 1;
            against += rows - Collections.max(group.values());
            group.forEach((value, count) -> overall.merge(value, count, Long::sum));
        }
        if (repeats < Field.ENOUGH) {
            return Optional.empty();
        }
        double broken = against / (double) repeats;
        double byChance = 1 - Collections.max(overall.values()) / (double) (repeats + groups.size());
        if (broken > Proposal.MOST_DIRT || byChance < Math.max(0.1, 10 * broken)) {
            return Optional.empty();
        }
        ObjectNode parameters = Proposal.columns("determinant", List.of(determinant.name()));
        parameters.putArray("dependent").add(dependent.name());
        // It judges by a vote within each batch, which small groups and true exceptions lose.
        return Optional.of(dependent.propose(
                "follows",
                "Functional_Dependency",
                parameters,
                false,
                "%s decides %s in %s of %d sampled repeats"
                        .formatted(determinant.name(), dependent.name(), Proposal.percent(1 - broken), repeats)));
    }

    static List<Proposal> orders(List<Field> fields) {
        List<Field> ordered = fields.stream()
                .filter(field -> field.type().isTime() || (field.type().isNumber() && !field.isCalledKey()))
                .limit(MOST_COLUMNS)
                .toList();
        List<double[]> positions = ordered.stream().map(Field::positions).toList();
        List<Proposal> proposals = new ArrayList<>();
        for (int i = 0; i < ordered.size(); i++) {
            for (int j = 0; j < ordered.size(); j++) {
                ValueType low = ordered.get(i).type();
                ValueType high = ordered.get(j).type();
                if (i != j && low.isTime() == high.isTime() && Objects.equals(low.dateFormat(), high.dateFormat())) {
                    order(ordered.get(i), positions.get(i), ordered.get(j), positions.get(j))
                            .ifPresent(proposals::add);
                }
            }
        }
        return proposals;
    }

    private static Optional<Proposal> order(Field low, double[] lows, Field high, double[] highs) {
        int[] rows = IntStream.range(0, lows.length)
                .filter(row -> !Double.isNaN(lows[row] + highs[row]))
                .toArray();
        if (rows.length < 100) {
            return Optional.empty();
        }
        double broken =
                Arrays.stream(rows).filter(row -> lows[row] > highs[row]).count() / (double) rows.length;
        double below = Arrays.stream(rows).filter(row -> lows[row] < highs[row]).count() / (double) rows.length;
        // Pairing each value with another row's shows whether the order is only a matter of the columns' sizes.
        double byChance = IntStream.range(0, rows.length)
                        .filter(i -> lows[rows[i]] > highs[rows[(i + rows.length / 2) % rows.length]])
                        .count()
                / (double) rows.length;
        if (broken > Proposal.MOST_DIRT || byChance < Math.max(0.1, 10 * broken) || below < 0.25) {
            return Optional.empty();
        }
        boolean dates = low.type().isTime();
        return Optional.of(low.propose(
                "upto." + high.name(),
                "Compare_Columns",
                low.readingParameters()
                        .put("operator", "<=")
                        .put("other_column", high.name())
                        .put("as", dates ? "date" : "number"),
                dates
                        && broken <= Proposal.DIRT
                        && Math.min(low.profile().typeShare(), high.profile().typeShare()) >= 1 - Proposal.DIRT,
                "it holds in %s of %d sampled rows, and would in %s by chance"
                        .formatted(Proposal.percent(1 - broken), rows.length, Proposal.percent(1 - byChance))));
    }
}
