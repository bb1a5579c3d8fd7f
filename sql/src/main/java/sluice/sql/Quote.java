package sluice.sql;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Makes text safe to put in SQL. Literals rely on standard_conforming_strings, which every session turns on. */
public final class Quote {
    private Quote() {}

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The text of an array, as in {"a","b"}, which takes its type from where it is used. */
    public static String array(Collection<? extends @Nullable String> items) {
        return literal(arrayText(items));
    }

    /** The same before it is quoted, as COPY takes it. */
    public static String arrayText(Collection<? extends @Nullable String> items) {
        return items.stream()
                .map(item ->
                        item == null ? "NULL" : '"' + item.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(joining(",", "{", "}"));
    }

    public static String numbers(Collection<Long> numbers) {
        return numbers.stream().map(String::valueOf).collect(joining(",", "'{", "}'::bigint[]"));
    }
}
