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
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Table;

/** The columns that say when a version of a slowly changing dimension held. A table needs valid_to or is_current. */
record Validity(
        @Nullable Column from,
        @Nullable Column to,
        @Nullable Column current) {
    static final String DEFINITIONS =
            "valid_from timestamptz NOT NULL, valid_to timestamptz, is_current boolean NOT NULL";

    static Validity of(Table target, LoadParameters parameters) {
        Function<String, Optional<Column>> named = key ->
                parameters.list(key).stream().findFirst().map(target::column).or(() -> target.find(key));
        Validity validity = new Validity(
                named.apply("valid_from").orElse(null),
                named.apply("valid_to").orElse(null),
                named.apply("is_current").orElse(null));
        if (validity.to == null && validity.current == null) {
            throw new Mistake(
                    target.name()
                            + " has neither valid_to nor is_current. Add them, or name its own columns, as in \"valid_to\": \"end_date\".");
        }
        return validity;
    }

    List<String> names() {
        return Stream.of(from, to, current)
                .filter(Objects::nonNull)
                .map(Column::name)
                .toList();
    }

    /** Warehouses end an open version with NULL, infinity or the year 9999. */
    String isCurrent(String alias) {
        return current != null
                ? alias + "." + current.sql() + " = " + flag(current, true)
                : "(%1$s.%2$s IS NULL OR %1$s.%2$s >= '9999-01-01')"
                        .formatted(alias, requireNonNull(to).sql());
    }

    /** What a new version is given. valid_to is left to the table's default. */
    Map<String, String> opening(LocalDate runDate) {
        return values(from, runDate, true);
    }

    Map<String, String> closing(LocalDate runDate) {
        return values(to, runDate, false);
    }

    private Map<String, String> values(@Nullable Column time, LocalDate runDate, boolean open) {
        Map<String, String> values = new LinkedHashMap<>();
        if (time != null) {
            values.put(
                    time.sql(),
                    time.family() == Column.Family.DATE ? Quote.literal(runDate.toString()) + "::date" : "now()");
        }
        if (current != null) {
            values.put(current.sql(), flag(current, open));
        }
        return values;
    }

    /** The flag may be a boolean, a number, or Y and N. */
    private static String flag(Column column, boolean on) {
        return column.isText() ? (on ? "'Y'" : "'N'") : (on ? "'1'" : "'0'") + "::" + column.baseType();
    }
}
