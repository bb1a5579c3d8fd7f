package sluice.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sluice.engine.plan.Masking;
import sluice.engine.profile.ColumnProfile;
import sluice.engine.profile.Profile;

/** A profile as tables for the terminal. */
record ProfilePrinter(Profile profile) {
    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final int WIDTH = 20;

    String text() {
        TextTable counts =
                new TextTable(List.of("column", "holds", "filled", "distinct", "unique", "length", "min", "max"));
        TextTable spreads = new TextTable(List.of("column", "p1", "p25", "median", "p75", "p99", "histogram"));
        TextTable common = new TextTable(List.of("column", "shapes", "top values"));
        StringBuilder fresh = new StringBuilder();
        for (ColumnProfile column : profile.columns()) {
            ColumnProfile.Values values = column.values();
            String sampled = mark(column, "holds");
            counts.add(List.of(
                    column.name(),
                    column.present() == 0
                            ? ""
                            : column.type().label()
                                    + (column.typeShare() < 1 ? " " + sampled + percent(column.typeShare()) : ""),
                    percent(column.completeness()),
                    mark(column, "distinct") + TextTable.count(column.distinct()),
                    mark(column, "unique") + TextTable.count(column.unique()),
                    column.lengths().min() + "-" + column.lengths().max(),
                    value(column, values.min()),
                    value(column, values.max())));
            if (!values.quantiles().isEmpty()) {
                List<String> cells = new ArrayList<>(List.of(column.name()));
                values.quantiles().values().forEach(value -> cells.add(sampled + value(column, value)));
                cells.add(bars(values.histogram()));
                spreads.add(cells);
            }
            common.add(List.of(column.name(), list(column, values.shapes(), 2), list(column, values.top(), 4)));
            List<String> added = values.fresh();
            if (added != null && !added.isEmpty()) {
                fresh.append(TextTable.fit(
                                "New in " + column.name() + " since the last profile: " + String.join(", ", added),
                                160))
                        .append('\n');
            }
        }
        boolean ordered = profile.columns().stream()
                .anyMatch(column -> !column.values().quantiles().isEmpty());
        boolean exact =
                profile.columns().stream().allMatch(column -> column.estimated().isEmpty());
        return TextTable.fit(profile.table().toString(), 200) + ": " + TextTable.count(profile.rows(), "row") + "\n\n"
                + counts + "\n"
                + (ordered ? spreads + "\n" : "") + common + "\n" + fresh
                + (exact
                        ? "All figures are exact."
                        : "~ marks an estimate, and the histogram beside it is one too. The other figures are exact.");
    }

    private static String mark(ColumnProfile column, String figure) {
        return column.estimated().contains(figure) ? "~" : "";
    }

    /** Rounded down, so that 100% means all. */
    private static String percent(double share) {
        return share == 1 ? "100%" : Math.floor(share * 1000) / 10 + "%";
    }

    private static String value(ColumnProfile column, @Nullable String value) {
        return column.masked() ? Masking.MASK : value == null ? "" : TextTable.fit(value, WIDTH);
    }

    private static String list(ColumnProfile column, List<Map.Entry<String, Long>> counts, int limit) {
        return column.masked()
                ? Masking.MASK
                : counts.stream()
                        .limit(limit)
                        .map(entry -> value(column, entry.getKey()) + " (" + mark(column, "top_values")
                                + TextTable.count(entry.getValue()) + ")")
                        .collect(joining(", "));
    }

    private static String bars(List<Long> bins) {
        long most = Collections.max(bins);
        return bins.stream()
                .map(rows -> rows == 0 ? " " : String.valueOf(BARS.charAt((int) (rows * (BARS.length() - 1) / most))))
                .collect(joining());
    }
}
