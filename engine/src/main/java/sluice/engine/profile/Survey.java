package sluice.engine.profile;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.DateFormat;

/**
 * Measures some columns in shared scans. A sample tells which have few values. Those are counted in full, several to a
 * GROUP BY. The others share one scan for their totals and one for their distinct counts.
 */
final class Survey {
    static final int SAMPLE_ROWS = 20_000;
    /** Up to here, grouping a column in full is quick enough to be the default. */
    private static final long EXACT_ROWS = 250_000;
    /** More groups than this, and a shared GROUP BY outgrows the processor's cache. */
    private static final int SHARED_GROUPS = 5_000;

    private static final int MOST_GROUPS = 50_000;

    private final Source source;
    private final Session session;
    private final boolean exact;

    /** What is known of a column so far. */
    static final class Reading {
        final Column column;
        Tally tally;
        ValueType type;
        boolean complete;
        boolean counted = true;
        long present;
        long distinct;
        long unique;
        ColumnProfile.Lengths lengths = new ColumnProfile.Lengths(0, 0, 0);

        @Nullable
        String min;

        @Nullable
        String max;

        Reading(Column column, Tally tally, boolean complete) {
            this.column = column;
            this.tally = tally;
            this.type = ValueType.of(tally);
            this.complete = complete;
        }
    }

    Survey(Source source, boolean exact) {
        this.source = source;
        this.session = source.session();
        this.exact = exact || source.rows() <= EXACT_ROWS;
    }

    List<Reading> read(List<Column> columns) {
        List<List<@Nullable String>> sample = source.sample(columns, SAMPLE_ROWS);
        List<Reading> readings = IntStream.range(0, columns.size())
                .mapToObj(i -> new Reading(columns.get(i), Tally.of(sample.get(i)), source.rows() <= SAMPLE_ROWS))
                .toList();
        packs(readings).forEach(this::group);
        readings.stream().filter(reading -> reading.complete).forEach(Survey::sum);
        total(readings.stream()
                .filter(reading -> !reading.complete || reading.tally.count(Source::isCut) > 0)
                .toList());
        List<Reading> many =
                readings.stream().filter(reading -> !reading.complete).toList();
        if (exact) {
            many.forEach(this::count);
        } else if (!many.isEmpty()) {
            estimate(many);
        }
        return readings;
    }

    private static List<List<Reading>> packs(List<Reading> readings) {
        List<List<Reading>> packs = new ArrayList<>();
        long groups = SHARED_GROUPS;
        for (Reading reading : readings.stream()
                .filter(each -> !each.complete && each.tally.singles() < SAMPLE_ROWS / 20)
                .sorted(Comparator.comparing(each -> each.tally.counts().size()))
                .toList()) {
            int values = reading.tally.counts().size() + 1;
            groups *= values;
            if (groups >= SHARED_GROUPS) {
                packs.add(new ArrayList<>());
                groups = values;
            }
            packs.get(packs.size() - 1).add(reading);
        }
        return packs;
    }

    /** Blanks and long values are dealt with once for each group, and not for each row. */
    private void group(List<Reading> pack) {
        List<Tally> tallies =
                pack.stream().map(reading -> new Tally(new HashMap<>())).toList();
        List<Cell> cells = IntStream.range(0, pack.size())
                .mapToObj(i -> new Cell(
                        "groups", Column.text("c" + i), pack.get(i).column.isText(), null))
                .toList();
        int groups = session.query(
                        "SELECT n, %s FROM (SELECT %s, count(*) AS n FROM %s GROUP BY %s OFFSET 0) groups LIMIT %d"
                                .formatted(
                                        cells.stream()
                                                .map(cell -> Source.cut(cell.value()))
                                                .collect(joining(", ")),
                                        IntStream.range(0, pack.size())
                                                .mapToObj(i -> source.text(pack.get(i).column) + " AS c" + i)
                                                .collect(joining(", ")),
                                        source.stage().from(),
                                        IntStream.rangeClosed(1, pack.size())
                                                .mapToObj(Integer::toString)
                                                .collect(joining(", ")),
                                        MOST_GROUPS),
                        row -> {
                            for (int i = 0; i < pack.size(); i++) {
                                String value = row.getString(i + 2);
                                if (value != null) {
                                    tallies.get(i).counts().merge(value, row.getLong(1), Long::sum);
                                }
                            }
                            return true;
                        })
                .size();
        for (int i = 0; i < pack.size() && groups < MOST_GROUPS; i++) {
            pack.get(i).tally = tallies.get(i);
            pack.get(i).type = ValueType.of(tallies.get(i));
            pack.get(i).complete = true;
        }
    }

    private static void sum(Reading reading) {
        Map<String, Long> counts = reading.tally.counts();
        reading.present = reading.tally.total();
        reading.distinct = counts.size();
        reading.unique = reading.tally.singles();
        if (counts.isEmpty()) {
            return;
        }
        IntSummaryStatistics lengths =
                counts.keySet().stream().mapToInt(Survey::length).summaryStatistics();
        reading.lengths = new ColumnProfile.Lengths(
                lengths.getMin(),
                lengths.getMax(),
                counts.entrySet().stream()
                                .mapToDouble(entry -> length(entry.getKey()) * entry.getValue())
                                .sum()
                        / reading.present);
        NavigableMap<BigDecimal, Long> ordered =
                reading.tally.spread(reading.type).counts();
        reading.min = ordered.isEmpty() ? Collections.min(counts.keySet()) : reading.type.write(ordered.firstKey());
        reading.max = ordered.isEmpty() ? Collections.max(counts.keySet()) : reading.type.write(ordered.lastKey());
    }

    private static int length(String value) {
        return value.codePointCount(0, value.length());
    }

    private void total(List<Reading> readings) {
        if (readings.isEmpty()) {
            return;
        }
        // OFFSET 0 would have each reading worked out once, but keeps the aggregates out of the parallel workers.
        session.one(
                "SELECT " + readings.stream().map(this::totals).collect(joining(", ")) + " FROM "
                        + source.stage().from(),
                row -> {
                    int at = 1;
                    for (Reading reading : readings) {
                        reading.present = row.getLong(at++);
                        reading.lengths = new ColumnProfile.Lengths(
                                row.getLong(at++),
                                row.getLong(at++),
                                row.getDouble(at++) / Math.max(1, reading.present));
                        reading.min = row.getString(at++);
                        reading.max = row.getString(at++);
                    }
                    return true;
                });
    }

    private String totals(Reading reading) {
        String format = reading.type.dateFormat();
        Cell cell =
                new Cell(source.stage().alias(), reading.column, true, format == null ? null : DateFormat.of(format));
        String text = source.text(reading.column);
        String ordered = reading.type.isNumber()
                ? cell.number()
                : reading.type.isTime() ? cell.date() : source.value(reading.column);
        return "count(*) %1$s, min(length(%2$s)) %1$s, max(length(%2$s)) %1$s, sum(length(%2$s)) %1$s, %3$s, %4$s"
                .formatted(
                        "FILTER (WHERE " + cell.present() + ")",
                        text,
                        Source.cut("min(" + ordered + ")::text"),
                        Source.cut("max(" + ordered + ")::text"));
    }

    private void count(Reading reading) {
        session.one(
                "SELECT count(*), count(*) FILTER (WHERE n = 1) FROM (SELECT count(*) AS n FROM %s WHERE %s GROUP BY %s) counted"
                        .formatted(
                                source.stage().from(),
                                source.stage().cell(reading.column).present(),
                                source.text(reading.column)),
                row -> {
                    reading.distinct = row.getLong(1);
                    reading.unique = row.getLong(2);
                    return true;
                });
    }

    private void estimate(List<Reading> readings) {
        long every = Math.min(64, Long.highestOneBit(source.rows() / 30_000));
        List<String> hashes = readings.stream()
                .map(reading -> "hashtext(" + source.text(reading.column) + ")")
                .toList();
        readings.forEach(reading -> reading.counted = false);
        session.query(
                Scripts.read(
                        Survey.class,
                        "slice",
                        source.stage().from(),
                        readings.stream()
                                .map(reading -> "hashtextextended(" + source.value(reading.column) + ", 0)")
                                .collect(joining(", ")),
                        // With a seed of 0, the long hash ends in the short one.
                        hashes.stream()
                                .map(hash -> hash + " & " + (every - 1) + " = 0")
                                .collect(joining(" OR ")),
                        Long.toString(every - 1)),
                row -> {
                    Reading reading = readings.get(row.getInt(1) - 1);
                    // Where no value is common, the slice's share of the rows is known better than its share of the
                    // values.
                    boolean even = row.getLong(5) < 100
                            && reading.tally.counts().values().stream().allMatch(count -> count < 5);
                    double scale = even ? reading.present / row.getDouble(4) : every;
                    reading.distinct = Math.min(reading.present, Math.round(row.getLong(2) * scale));
                    reading.unique = Math.min(reading.distinct, Math.round(row.getLong(3) * scale));
                    return true;
                });
    }
}
