package sluice.engine.transfer;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import sluice.sql.Mistake;

/**
 * A job's source_options.
 *
 * @param settle how long a file must have been left alone
 * @param takeCopies whether a file is new even though one of another name had the same content
 */
record SourceOptions(ReadOptions reading, Duration settle, boolean onePerRun, boolean takeCopies) {
    private static final int SETTLE_SECONDS = 30;

    private static final Map<String, Predicate<JsonNode>> KEYS = new TreeMap<>(Map.of(
            "encoding",
            JsonNode::isTextual,
            "delimiter",
            JsonNode::isTextual,
            "sheet",
            JsonNode::isTextual,
            "skip",
            SourceOptions::isCount,
            "settle_seconds",
            SourceOptions::isCount,
            "ignore_extra",
            JsonNode::isBoolean,
            "quotes",
            JsonNode::isBoolean,
            "one_per_run",
            JsonNode::isBoolean,
            "take_copies",
            JsonNode::isBoolean));

    private static boolean isCount(JsonNode value) {
        return value.isInt() && value.intValue() >= 0;
    }

    static SourceOptions of(JsonNode json) {
        json.fieldNames().forEachRemaining(key -> {
            Predicate<JsonNode> fits = KEYS.get(key);
            if (fits == null || !fits.test(json.get(key))) {
                throw new Mistake(
                        fits == null
                                ? "source_options has no key " + key + ". It takes " + String.join(", ", KEYS.keySet())
                                        + "."
                                : "source_options has the wrong kind of value for " + key
                                        + ". See docs/import-export.md.");
            }
        });
        return new SourceOptions(
                ReadOptions.of(
                                json.path("encoding").textValue(),
                                json.path("delimiter").textValue(),
                                json.path("sheet").textValue(),
                                json.has("skip") ? json.get("skip").intValue() : null,
                                json.path("ignore_extra").asBoolean())
                        .withQuotes(json.path("quotes").asBoolean(true)),
                Duration.ofSeconds(json.path("settle_seconds").asInt(SETTLE_SECONDS)),
                json.path("one_per_run").asBoolean(),
                json.path("take_copies").asBoolean());
    }
}
