package sluice.engine.suggest;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import sluice.engine.profile.Source;

/** Finds the table's key, and the columns that must be filled. */
record Keys(Source source, List<Field> fields) {
    private static final int MOST_PAIRS = 6;

    /** The first column, or else pair of columns, that identifies nearly every row. */
    record Key(List<Field> fields, long distinct) {}

    Optional<Key> find() {
        List<Field> candidates = fields.stream()
                .filter(field -> field.profile().distinct() > 1
                        && field.profile().completeness() >= 1 - Proposal.MOST_DIRT
                        && field.canIdentify())
                .filter(field -> field.isCalledKey() || field.equals(fields.get(0)))
                .toList();
        Optional<Key> single = candidates.stream()
                .filter(field -> field.distinctShare() >= 0.9)
                .max(Comparator.comparing(Field::isCalledKey).thenComparing(field -> field.distinctShare() >= 0.95))
                .map(field -> new Key(List.of(field), field.profile().distinct()));
        if (single.isPresent()) {
            return single;
        }
        return IntStream.range(0, candidates.size())
                .boxed()
                .flatMap(second ->
                        candidates.subList(0, second).stream().map(first -> List.of(first, candidates.get(second))))
                .filter(pair -> couldBeKey(pair.get(0).profile().distinct()
                        * (double) pair.get(1).profile().distinct()))
                .limit(MOST_PAIRS)
                .map(this::count)
                .filter(key -> key.distinct() >= (1 - Proposal.DIRT) * source.rows())
                .findFirst();
    }

    /** With far more combinations than rows, any two columns are nearly unique by chance. */
    private boolean couldBeKey(double combinations) {
        return combinations >= (1 - Proposal.DIRT) * source.rows() && combinations <= 20.0 * source.rows();
    }

    private Key count(List<Field> pair) {
        return new Key(
                pair,
                source.session()
                        .one(
                                "SELECT count(*) FROM (SELECT FROM %s GROUP BY %s) pairs"
                                        .formatted(
                                                source.stage().from(),
                                                pair.stream()
                                                        .map(field -> source.text(
                                                                field.profile().column()))
                                                        .collect(joining(", "))),
                                row -> row.getLong(1)));
    }

    static Proposal unique(Key key, long rows) {
        boolean named = key.fields().stream().allMatch(Field::isCalledKey);
        return new Proposal(
                "key",
                "De_Dupe_Check",
                Proposal.columns("keys", key.fields().stream().map(Field::name).toList()),
                named && rows >= Field.FEWEST && key.distinct() >= (1 - Proposal.MOST_DIRT) * rows,
                "%d distinct keys in %d rows".formatted(key.distinct(), rows));
    }

    /** @param identifies whether the column is a part of the key, or refers to another table */
    static Optional<Proposal> required(Field field, boolean identifies) {
        double missing = 1 - field.profile().completeness();
        if (missing > Proposal.MOST_DIRT || (!identifies && field.profile().present() < Field.FEWEST)) {
            return Optional.empty();
        }
        // Real data has optional columns that are nearly always filled, so a gap alone does not show dirt.
        boolean sure = identifies
                ? missing <= Proposal.DIRT
                : missing <= 0.001 && field.profile().present() >= Field.ENOUGH;
        return Optional.of(new Proposal(
                field.name() + ".required",
                "Not_Null",
                Proposal.columns("columns", List.of(field.name())),
                sure,
                Proposal.percent(field.profile().completeness()) + " of rows have a value"));
    }
}
