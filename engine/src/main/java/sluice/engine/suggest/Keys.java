package sluice.engine.suggest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import sluice.engine.profile.ColumnProfile;
import sluice.engine.profile.Source;

/** Finds the table's keys, and the columns that must be filled. */
record Keys(Source source, List<Field> fields) {
    private static final int MOST_PAIRS = 6;
    private static final int MOST_KEYS = 3;

    /** Columns that identify nearly every row. */
    record Key(List<String> columns, Proposal proposal) {}

    /** @param references the columns that refer to another table, and so may repeat */
    List<Key> find(Set<String> references) {
        List<Field> candidates = fields.stream()
                .filter(field -> field.profile().distinct() > 1
                        && field.profile().completeness() >= 1 - Proposal.MOST_DIRT
                        && field.canIdentify())
                .filter(field ->
                        field.isCalledKey() || field.name().equals(fields.get(0).name()))
                .toList();
        List<Key> keys = new ArrayList<>();
        // A row counter is unique even where a record was delivered twice, so the search goes on past it.
        boolean identified = false;
        for (Field field : candidates) {
            if (field.distinctShare() >= 0.9 && !references.contains(field.name()) && keys.size() < MOST_KEYS) {
                double needed = identified ? 1 : keys.isEmpty() ? 1 - Proposal.MOST_DIRT : 1 - Proposal.DIRT;
                boolean sure = field.distinctShare() >= needed;
                keys.add(new Repeats(source, field)
                        .toldApartBy(fields)
                        .map(part -> key(
                                List.of(field, part.field()),
                                part.pairs(),
                                field.profile().present(),
                                sure))
                        .orElseGet(() -> key(
                                List.of(field),
                                field.profile().distinct(),
                                field.profile().present(),
                                sure)));
                identified |= field.isCalledKey() && !isCounter(field);
            }
        }
        return !keys.isEmpty()
                ? keys
                : IntStream.range(0, candidates.size())
                        .boxed()
                        .flatMap(second -> candidates.subList(0, second).stream()
                                .map(first -> List.of(first, candidates.get(second))))
                        .filter(pair -> couldBeKey(pair.get(0).profile().distinct()
                                * (double) pair.get(1).profile().distinct()))
                        .limit(MOST_PAIRS)
                        .flatMap(pair -> pairKey(pair).stream())
                        .limit(1)
                        .toList();
    }

    private static boolean isCounter(Field field) {
        ColumnProfile.Values values = field.profile().values();
        return field.type().isNumber()
                && field.profile().typeShare() == 1
                && field.distinctShare() == 1
                && field.isCalled("line|row|record|seq")
                && ("0".equals(values.min()) || "1".equals(values.min()));
    }

    /** With far more combinations than rows, any two columns are nearly unique by chance. */
    private boolean couldBeKey(double combinations) {
        return combinations >= (1 - Proposal.DIRT) * source.rows() && combinations <= 20.0 * source.rows();
    }

    private Optional<Key> pairKey(List<Field> pair) {
        long distinct = source.session()
                .one(
                        "SELECT count(*) FROM (SELECT FROM %s GROUP BY %s) pairs"
                                .formatted(
                                        source.stage().from(),
                                        pair.stream()
                                                .map(field -> source.text(
                                                        field.profile().column()))
                                                .collect(joining(", "))),
                        row -> row.getLong(1));
        return distinct < (1 - Proposal.DIRT) * source.rows()
                ? Optional.empty()
                : Optional.of(key(pair, distinct, source.rows(), true));
    }

    private Key key(List<Field> parts, long distinct, long rows, boolean sure) {
        List<String> columns = parts.stream().map(Field::name).toList();
        ObjectNode parameters = Proposal.columns("keys", columns);
        // "The first that was delivered" is a reason that a steward can follow, where a tie on content is not.
        fields.stream()
                .filter(field -> isCounter(field) && !columns.contains(field.name()))
                .findFirst()
                .ifPresent(counter -> parameters
                        .put("order_by", counter.profile().column().sql() + "::numeric")
                        .put("prefer_passing", true));
        return new Key(
                columns,
                new Proposal(
                        String.join(".", columns) + ".key",
                        "De_Dupe_Check",
                        parameters,
                        sure && rows >= Field.FEWEST && parts.stream().allMatch(Field::isCalledKey),
                        "%d distinct keys in %d rows".formatted(distinct, rows)));
    }

    /** @param identifies whether the column is a part of a key, or refers to another table */
    Optional<Proposal> required(Field field, boolean identifies) {
        double missing = 1 - field.profile().completeness();
        if (missing > Proposal.MOST_DIRT || (!identifies && field.profile().present() < Field.FEWEST)) {
            return Optional.empty();
        }
        // Where a source leaves many columns empty, a gap means "not known". Where it fills nearly all, a gap is a
        // fault.
        boolean filled = fields.stream()
                        .filter(each -> each.profile().completeness() >= 1 - Proposal.DIRT)
                        .count()
                >= 0.85 * fields.size();
        boolean sure = identifies
                ? missing <= Proposal.DIRT
                : field.profile().present() >= Field.ENOUGH && missing <= (filled ? Proposal.DIRT / 4 : 0);
        return Optional.of(new Proposal(
                field.name() + ".required",
                "Not_Null",
                Proposal.columns("columns", List.of(field.name())),
                sure,
                Proposal.percent(field.profile().completeness()) + " of rows have a value"));
    }
}
