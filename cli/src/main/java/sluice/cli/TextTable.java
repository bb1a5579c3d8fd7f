package sluice.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns, with counts to the right. */
final class TextTable {
    private static final int MAX_CELL = 64;

    private final List<List<String>> rows = new ArrayList<>();

    TextTable(List<String> headings) {
        add(headings);
    }

    void add(List<String> cells) {
        // The last column pushes no other out of sight, and is where messages go.
        rows.add(IntStream.range(0, cells.size())
                .mapToObj(i -> fit(cells.get(i), i == cells.size() - 1 ? 2 * MAX_CELL : MAX_CELL))
                .toList());
    }

    /** Rows that all have the same columns. There must be at least one. */
    static TextTable of(List<Map<String, String>> rows) {
        TextTable table = new TextTable(List.copyOf(rows.get(0).keySet()));
        rows.forEach(
                row -> table.add(row.values().stream().map(TextTable::visible).toList()));
        return table;
    }

    /** Tells NULL from empty text, and shows spaces at either end. */
    private static String visible(@Nullable String value) {
        return value == null
                ? "NULL"
                : value.isEmpty() || !value.strip().equals(value) || value.equals("NULL") ? "'" + value + "'" : value;
    }

    static String count(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }

    static String count(long number) {
        return "%,d".formatted(number);
    }

    /** Shortens text, and keeps its control characters from acting on the terminal. */
    static String fit(String text, int width) {
        return StringUtils.abbreviate(text.replaceAll("\\p{Cc}", "\uFFFD"), width);
    }

    @Override
    public String toString() {
        List<String> formats =
                IntStream.range(0, rows.get(0).size()).mapToObj(this::format).toList();
        return rows.stream()
                .map(row -> String.join("", formats).formatted(row.toArray()).stripTrailing() + "\n")
                .collect(joining());
    }

    private String format(int column) {
        int width =
                rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
        boolean counts = rows.stream().skip(1).allMatch(row -> row.get(column).matches("[0-9,.]*"));
        return "  %" + (counts ? "" : "-") + Math.max(width, 1) + "s";
    }
}
