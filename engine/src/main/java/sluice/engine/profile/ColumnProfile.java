package sluice.engine.profile;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sluice.metadata.Json;
import sluice.sql.Column;

/**
 * The figures of one column.
 *
 * @param unique the values that occur once
 * @param estimated the figures that are not exact, by their names in {@link #json()}
 */
public record ColumnProfile(
        Column column,
        long present,
        long missing,
        long distinct,
        long unique,
        Lengths lengths,
        ValueType type,
        double typeShare,
        Values values,
        boolean masked,
        List<String> estimated) {

    /** In characters, of the values that are present. */
    public record Lengths(long min, long max, double mean) {}

    /**
     * The figures that give values away.
     *
     * @param all every value with its count, where there are few; else none
     * @param fresh those that the last profile lacked, or null where that is unknown
     */
    public record Values(
            @Nullable String min,
            @Nullable String max,
            Map<String, String> quantiles,
            List<Long> histogram,
            List<Map.Entry<String, Long>> top,
            List<Map.Entry<String, Long>> shapes,
            Optional<Tally> all,
            @Nullable List<String> fresh) {
        static final Values NONE =
                new Values(null, null, Map.of(), List.of(), List.of(), List.of(), Optional.empty(), null);
    }

    public String name() {
        return column.name();
    }

    public double completeness() {
        return present / (double) Math.max(1, present + missing);
    }

    public ObjectNode json() {
        ObjectNode json = Json.object()
                .put("column", name())
                .put("declared_type", column.type())
                .put("holds", type.label())
                .put("holds_share", typeShare)
                .put("present", present)
                .put("missing", missing)
                .put("distinct", distinct)
                .put("unique", unique)
                .put("min_length", lengths.min())
                .put("max_length", lengths.max())
                .put("mean_length", lengths.mean())
                .put("masked", masked)
                .put("min", values.min())
                .put("max", values.max());
        values.quantiles().forEach(json.putObject("quantiles")::put);
        values.histogram().forEach(json.putArray("histogram")::add);
        counts(json.putArray("top_values"), values.top());
        counts(json.putArray("shapes"), values.shapes());
        if (values.fresh() == null) {
            json.putNull("new_values");
        } else {
            values.fresh().forEach(json.putArray("new_values")::add);
        }
        estimated.forEach(json.putArray("estimated")::add);
        return json;
    }

    private static void counts(ArrayNode list, List<Map.Entry<String, Long>> counts) {
        counts.forEach(entry -> list.addObject().put("value", entry.getKey()).put("rows", entry.getValue()));
    }
}
