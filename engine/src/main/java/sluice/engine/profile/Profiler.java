package sluice.engine.profile;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Relation;
import sluice.engine.db.Session;
import sluice.sql.Column;

/**
 * Profiles a table on one snapshot.
 *
 * @param exact whether to count distinct and unique values in full, however large the table
 */
public record Profiler(Engine engine, boolean exact) {
    /** The columns that are in the heap at one time. */
    private static final int COLUMNS_AT_ONCE = 20;

    private static final int FEW_VALUES = 1_000;
    private static final int TOP = 5;

    /** @param notice why the profile was not kept */
    public record Report(Profile profile, Optional<String> notice) {}

    public Report run(String table, Consumer<String> progress, Cancellation cancellation) {
        Profile profile;
        Relation relation;

        try (Session session = Session.snapshot(engine.database(), cancellation)) {
            Source source = Source.open(session, table);
            relation = source.stage().relation();
            profile = measure(source, new ProfileStore(session, relation).latestValues(), progress);
        }

        try (Session session = Session.begin(engine.database(), cancellation)) {
            Optional<String> notice = new ProfileStore(session, relation).save(profile);
            session.commit();
            return new Report(profile, notice);
        }
    }

    /** @param known each column's values in the last profile */
    public Profile measure(Source source, JsonNode known, Consumer<String> progress) {
        Set<String> sensitive =
                new ProfileStore(source.session(), source.stage().relation()).sensitiveColumns();
        List<Column> columns = source.stage().columns();
        List<ColumnProfile> profiles = new ArrayList<>();
        for (int from = 0; from < columns.size(); from += COLUMNS_AT_ONCE) {
            progress.accept("profiling from column " + (from + 1) + " of " + columns.size());
            for (Survey.Reading reading : new Survey(source, exact)
                    .read(columns.subList(from, Math.min(columns.size(), from + COLUMNS_AT_ONCE)))) {
                boolean masked = sensitive.contains(reading.column.name());
                List<String> estimated = new ArrayList<>(reading.counted ? List.of() : List.of("distinct", "unique"));
                if (!reading.complete) {
                    estimated.addAll(List.of("holds", "holds_share", "quantiles", "histogram", "top_values", "shapes"));
                }
                profiles.add(new ColumnProfile(
                        reading.column,
                        reading.present,
                        source.rows() - reading.present,
                        reading.distinct,
                        reading.unique,
                        reading.lengths,
                        reading.type,
                        reading.tally.share(reading.type::fits),
                        masked ? ColumnProfile.Values.NONE : values(reading, known.get(reading.column.name())),
                        masked,
                        estimated));
            }
        }
        return new Profile(source.stage().name(), source.rows(), profiles);
    }

    private static ColumnProfile.Values values(Survey.Reading reading, @Nullable JsonNode known) {
        Tally tally = reading.tally;
        double scale = reading.present / (double) Math.max(1, tally.total());
        Spread spread = tally.spread(reading.type);
        Map<String, String> quantiles = new LinkedHashMap<>();
        if (!spread.counts().isEmpty()) {
            List.of(1, 25, 50, 75, 99)
                    .forEach(percent ->
                            quantiles.put("p" + percent, reading.type.write(spread.quantile(percent / 100.0))));
        }
        List<String> fresh = null;
        if (known != null && reading.complete) {
            Set<String> old = known.valueStream().map(JsonNode::asText).collect(Collectors.toSet());
            fresh = tally.top(Integer.MAX_VALUE).stream()
                    .map(Map.Entry::getKey)
                    .filter(value -> !old.contains(value))
                    .limit(FEW_VALUES)
                    .map(Profiler::shown)
                    .toList();
        }
        return new ColumnProfile.Values(
                reading.min == null ? null : shown(reading.min),
                reading.max == null ? null : shown(reading.max),
                quantiles,
                quantiles.isEmpty() ? List.of() : spread.histogram(scale),
                top(tally, scale, reading.complete),
                top(tally.by(value -> Tally.shape(shown(value))), scale, reading.complete),
                Optional.of(tally)
                        .filter(all -> reading.complete && all.counts().size() <= FEW_VALUES),
                fresh);
    }

    /** A value that a sample holds only a few times says nothing about its count. */
    private static List<Map.Entry<String, Long>> top(Tally tally, double scale, boolean complete) {
        return tally.top(TOP).stream()
                .filter(entry -> complete || entry.getValue() >= 10)
                .map(entry -> Map.entry(shown(entry.getKey()), Math.round(entry.getValue() * scale)))
                .toList();
    }

    private static String shown(String value) {
        return Source.isCut(value) ? value.substring(0, value.offsetByCodePoints(0, Source.LONGEST)) + "..." : value;
    }
}
