package sluice.engine.load;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Session;
import sluice.engine.db.Target;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Table;

/**
 * The columns that say when a version of a slowly changing dimension held. A table needs valid_to or is_current.
 *
 * @param marks how is_current spells yes and no
 */
record Validity(
        @Nullable Column from,
        @Nullable Column to,
        @Nullable Column current,
        List<String> marks) {
    static final String DEFINITIONS =
            "valid_from timestamptz NOT NULL, valid_to timestamptz, is_current boolean NOT NULL";

    private static final List<List<String>> TEXT_MARKS = Stream.of(
                    "Y N", "y n", "1 0", "T F", "t f", "true false", "TRUE FALSE", "Yes No", "YES NO", "yes no")
            .map(pair -> List.of(pair.split(" ")))
            .toList();

    static Validity of(Session session, Target target, LoadParameters parameters) {
        Table table = target.table();
        Function<String, Optional<Column>> named = key ->
                parameters.list(key).stream().findFirst().map(table::column).or(() -> table.find(key));
        Column to = named.apply("valid_to").orElse(null);
        Column current = named.apply("is_current").orElse(null);
        if (to == null && current == null) {
            throw new Mistake(
                    table.name()
                            + " has neither valid_to nor is_current. Add them, or name its own columns, as in \"valid_to\": \"end_date\".");
        }
        if (to != null
                && target.required().contains(to.name())
                && !target.defaulted().contains(to.name())) {
            throw new Mistake(
                    to.name() + " takes no NULL, so give it a default for open versions, such as '9999-12-31'.");
        }
        List<String> marks =
                current != null && current.isText() ? marksInUse(session, table, current) : List.of("1", "0");
        return new Validity(named.apply("valid_from").orElse(null), to, current, marks);
    }

    private static List<String> marksInUse(Session session, Table table, Column flag) {
        List<String> used = session.query(
                "SELECT %1$s::text FROM %2$s WHERE %1$s IS NOT NULL LIMIT 100"
                        .formatted(flag.sql(), table.name().sql()),
                row -> row.getString(1));
        return TEXT_MARKS.stream()
                .filter(pair -> pair.containsAll(used))
                .findFirst()
                .orElseThrow(() -> new Mistake(flag.name() + " in " + table.name()
                        + " must hold one pair of marks, such as Y and N, or 1 and 0."));
    }

    List<String> names() {
        return Stream.of(from, to, current)
                .filter(Objects::nonNull)
                .map(Column::name)
                .toList();
    }

    /** Warehouses end an open version with NULL, or with a date as far off as they like. */
    String isCurrent(String alias) {
        return current != null
                ? alias + "." + current.sql() + " = " + mark(current, true)
                : "(%1$s.%2$s IS NULL OR %1$s.%2$s > now() + interval '1 year')"
                        .formatted(alias, requireNonNull(to).sql());
    }

    /** What a new version is given. valid_to is left to the table's default. */
    Map<String, String> opening(LocalDate runDate) {
        return values(from, runDate, true);
    }

    Map<String, String> closing(LocalDate runDate) {
        return values(to, runDate, false);
    }

    /** Where a key of the table allows a version a day, the condition that a version is today's. */
    Optional<String> isOnlyOneToday(String alias, Target target, LocalDate runDate) {
        return Optional.ofNullable(from)
                .filter(start -> start.family() == Column.Family.DATE
                        && target.uniqueKeys().stream().anyMatch(key -> key.contains(start.name())))
                .map(start -> alias + "." + start.sql() + " = " + Quote.literal(runDate.toString()));
    }

    private Map<String, String> values(@Nullable Column time, LocalDate runDate, boolean open) {
        Map<String, String> values = new LinkedHashMap<>();
        if (time != null) {
            values.put(
                    time.sql(),
                    time.family() == Column.Family.DATE ? Quote.literal(runDate.toString()) + "::date" : "now()");
        }
        if (current != null) {
            values.put(current.sql(), mark(current, open));
        }
        return values;
    }

    private String mark(Column column, boolean yes) {
        return Quote.literal(marks.get(yes ? 0 : 1)) + "::" + column.baseType();
    }
}
