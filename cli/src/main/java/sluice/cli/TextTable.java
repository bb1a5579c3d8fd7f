package sluice.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Rows in aligned columns, with counts to the right. */
final class TextTable {
    private static final int MAX_CELL = 64;

    private final List<List<String>> rows = new ArrayList<>();

    TextTable(List<String> headings) {
        add(headings);
    }

    void add(List<String> cells) {
        rows.add(cells.stream().map(cell -> fit(cell, MAX_CELL)).toList());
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
