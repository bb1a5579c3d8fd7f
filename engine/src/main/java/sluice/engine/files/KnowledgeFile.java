package sluice.engine.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import sluice.metadata.Json;

/** Domains as YAML with a line for each value, in order, so that two versions differ by what changed. */
public final class KnowledgeFile {
    private static final List<String> TEXTS = List.of("description", "valid_if", "reference_query", "output_format");
    private static final Map<String, BigDecimal> THRESHOLDS =
            new TreeMap<>(Map.of("correct_at", new BigDecimal("0.8"), "suggest_at", new BigDecimal("0.6")));
    private static final List<String> LISTS =
            List.of("parts", "valid", "synonyms", "errors", "invalid", "terms", "refused");

    private KnowledgeFile() {}

    /** @param domains as the knowledge base exports them */
    public static String write(JsonNode domains) {
        ObjectNode root = Json.object();
        ObjectNode all = root.putObject("domains");
        for (JsonNode domain : domains) {
            ObjectNode out = all.putObject(domain.path("domain_name").asText());
            Stream.concat(TEXTS.stream(), THRESHOLDS.keySet().stream())
                    .filter(domain::hasNonNull)
                    .forEach(key -> out.set(key, domain.get(key)));
            ObjectNode lists = Json.object();
            domain.path("parts")
                    .forEach(part -> lists.withArrayProperty("parts").add(part));
            for (JsonNode entry : domain.path("values")) {
                boolean invalid = entry.path("is_invalid").asBoolean();
                if (entry.hasNonNull("corrected_to")) {
                    lists.withObjectProperty(invalid ? "errors" : "synonyms")
                            .set(entry.path("value").asText(), entry.get("corrected_to"));
                } else {
                    lists.withArrayProperty(invalid ? "invalid" : "valid").add(entry.get("value"));
                }
            }
            domain.path("terms")
                    .forEach(term -> lists.withObjectProperty("terms")
                            .set(term.path("term").asText(), term.get("replacement")));
            domain.path("refusals")
                    .forEach(refusal -> lists.withObjectProperty("refused")
                            .withArrayProperty(refusal.path("value").asText())
                            .add(refusal.get("is_not")));
            LISTS.stream().filter(lists::has).forEach(key -> out.set(key, lists.get(key)));
        }
        return YamlWriter.write(root, 0);
    }

    /** The domains as the knowledge base stores them. */
    public static JsonNode read(Path file) {
        Item root = YamlReader.read(file);
        requireKnownKeys(root, List.of("domains"));
        ArrayNode domains = JsonNodeFactory.instance.arrayNode();
        root.get("domains").entries().forEach((name, item) -> {
            ObjectNode domain = domains.addObject().put("domain_name", name);
            THRESHOLDS.forEach(domain::put);
            if (!item.isNull()) {
                readSettings(item, domain);
                readEntries(item, domain);
            }
        });
        return domains;
    }

    private static void readSettings(Item item, ObjectNode domain) {
        requireKnownKeys(
                item,
                Stream.of(TEXTS, THRESHOLDS.keySet(), LISTS)
                        .<String>flatMap(Collection::stream)
                        .toList());
        TEXTS.forEach(key -> item.find(key).ifPresent(text -> domain.put(key, text.text())));
        item.find("output_format")
                .filter(format -> !format.text().matches("upper|lower|capitalize"))
                .ifPresent(format -> {
                    throw format.mistake("output_format must be upper, lower or capitalize.");
                });
        THRESHOLDS
                .keySet()
                .forEach(key -> item.find(key).ifPresent(number -> {
                    if (!number.text().matches("0?\\.[0-9]*[1-9][0-9]*|1(\\.0*)?")) {
                        throw number.mistake(key + " must be above 0 and at most 1, as in 0.8.");
                    }
                    domain.put(key, new BigDecimal(number.text()));
                }));
        if (domain.path("suggest_at").asDouble() > domain.path("correct_at").asDouble()) {
            throw item.mistake("suggest_at must not be above correct_at.");
        }
        item.list("parts").forEach(part -> domain.withArrayProperty("parts").add(value(part)));
    }

    private static void readEntries(Item item, ObjectNode domain) {
        Set<String> seen = new HashSet<>();
        BiFunction<Item, String, ObjectNode> add = (place, value) -> {
            if (value.isBlank() || !seen.add(value)) {
                throw place.mistake(
                        value.isBlank() ? "A value is blank." : "The value " + value + " is given twice. Remove one.");
            }
            return domain.withArrayProperty("values").addObject().put("value", value);
        };
        for (String list : List.of("valid", "invalid")) {
            item.list(list).forEach(value -> add.apply(value, value(value)).put("is_invalid", list.equals("invalid")));
        }
        for (String list : List.of("synonyms", "errors")) {
            pairs(item, list)
                    .forEach((value, target) -> add.apply(target, value)
                            .put("corrected_to", value(target))
                            .put("is_invalid", list.equals("errors")));
        }
        pairs(item, "terms")
                .forEach((term, replacement) -> domain.withArrayProperty("terms")
                        .addObject()
                        .put("term", term)
                        .put("replacement", replacement.text()));
        pairs(item, "refused")
                .forEach((value, others) -> others.list()
                        .forEach(other -> domain.withArrayProperty("refusals")
                                .addObject()
                                .put("value", value)
                                .put("is_not", value(other))));
    }

    private static Map<String, Item> pairs(Item item, String key) {
        return item.find(key).map(Item::entries).orElse(Map.of());
    }

    /** As it is written, so that NO, null and 007 are values like any other. */
    private static String value(Item item) {
        if (item.text().isBlank()) {
            throw item.mistake("A value is missing here.");
        }
        return item.text();
    }

    private static void requireKnownKeys(Item item, List<String> known) {
        item.entries().keySet().stream()
                .filter(key -> !known.contains(key))
                .findFirst()
                .ifPresent(key -> {
                    throw item.key(key)
                            .mistake(
                                    "There is no key " + key + " here. The keys are " + String.join(", ", known) + ".");
                });
    }
}
