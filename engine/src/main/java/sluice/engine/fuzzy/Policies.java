package sluice.engine.fuzzy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sluice.matching.Policy;
import sluice.sql.Cell;
import sluice.sql.Mistake;
import sluice.sql.Spelling;
import sluice.sql.Table;

/** Reads the policy parameter, whose columns must be among those that the rule matches. */
record Policies(Table stage, List<Cell> columns) {
    private static final List<String> RULE_KEYS = List.of("name", "min_score", "columns");
    private static final List<String> TERM_KEYS = List.of(
            "weight", "min_similarity", "prerequisite", "exact", "numerals", "within", "within_percent", "within_days");
    private static final double DEFAULT_MIN_SCORE = 0.8;
    private static final double UNBOUNDED = 1e15;

    Policy read(JsonNode json) {
        if (!json.isArray() || json.isEmpty()) {
            throw new Mistake(
                    "Parameter policy must be a list of rules, such as [{\"min_score\": 0.8, \"columns\": {\"name\": {\"weight\": 2}}}].");
        }
        return new Policy(IntStream.range(0, json.size())
                .mapToObj(i -> rule(json.get(i), json.get(i).path("name").asText(Integer.toString(i + 1))))
                .toList());
    }

    private Policy.Rule rule(JsonNode json, String name) {
        String place = "policy rule " + name;
        requireKeys(json, RULE_KEYS, place);
        List<Policy.Term> terms = json.path("columns")
                .propertyStream()
                .map(entry -> term(entry.getKey(), entry.getValue(), place + ", column " + entry.getKey()))
                .toList();
        if (terms.stream().noneMatch(term -> term.prerequisite() || term.weight() > 0)) {
            throw new Mistake(
                    "In " + place
                            + ", columns must name a column that has a weight or is a prerequisite, as in {\"name\": {\"weight\": 2}}.");
        }
        return new Policy.Rule(name, terms, number(json, "min_score", DEFAULT_MIN_SCORE, 1, place));
    }

    private Policy.Term term(String name, JsonNode json, String place) {
        requireKeys(json, TERM_KEYS, place);
        int column = columns.stream().map(Cell::column).toList().indexOf(stage.column(name));
        if (column < 0) {
            throw new Mistake("The policy compares " + name + ". Add it to the parameter columns.");
        }
        boolean prerequisite = flag(json, "prerequisite", place);
        if (prerequisite && (json.has("weight") || json.has("min_similarity"))) {
            throw new Mistake(
                    "In " + place
                            + ", a prerequisite takes no weight or min_similarity: it must agree, and adds nothing to the score.");
        }
        return new Policy.Term(
                column,
                number(json, "weight", prerequisite ? 0 : 1, UNBOUNDED, place),
                number(json, "min_similarity", prerequisite ? 1 : 0, 1, place),
                prerequisite,
                comparison(json, prerequisite, place));
    }

    private static Policy.Comparison comparison(JsonNode json, boolean prerequisite, String place) {
        List<Policy.Comparison> asked = new ArrayList<>();
        if (flag(json, "exact", place)) {
            asked.add(new Policy.Exact());
        }
        if (json.has("within") || json.has("within_percent")) {
            asked.add(new Policy.NumberWithin(
                    number(json, "within", 0, UNBOUNDED, place), number(json, "within_percent", 0, 100, place)));
        }
        if (json.has("within_days")) {
            asked.add(new Policy.DateWithin((int) number(json, "within_days", 0, UNBOUNDED, place)));
        }
        if (json.has("numerals")) {
            asked.add(new Policy.Similar(
                    choice(Policy.Numerals.class, json.get("numerals"), "In " + place + ", numerals")));
        }
        if (asked.size() > 1) {
            throw new Mistake("In " + place
                    + ", give only one of exact, numerals, within (with within_percent) and within_days.");
        }
        return asked.stream()
                .findFirst()
                .orElse(prerequisite ? new Policy.Exact() : new Policy.Similar(Policy.Numerals.NEITHER));
    }

    static <E extends Enum<E>> E choice(Class<E> type, JsonNode written, String subject) {
        List<String> labels = Stream.of(type.getEnumConstants())
                .map(each -> each.name().toLowerCase(Locale.ROOT))
                .toList();
        int index = labels.indexOf(written.asText().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new Mistake(subject + " must be one of " + String.join(", ", labels) + ", not " + written + ".");
        }
        return type.getEnumConstants()[index];
    }

    private static void requireKeys(JsonNode json, List<String> known, String place) {
        String takes = "an object with any of " + String.join(", ", known) + ".";
        if (!json.isObject()) {
            throw new Mistake("For " + place + ", give " + takes);
        }
        json.fieldNames().forEachRemaining(key -> {
            if (!known.contains(key)) {
                throw new Mistake(
                        "In " + place + ", " + key + " is unknown. Give " + takes + Spelling.didYouMean(key, known));
            }
        });
    }

    private static double number(JsonNode json, String key, double otherwise, double max, String place) {
        JsonNode value = json.path(key);
        if (json.has(key) && !(value.isNumber() && value.asDouble() >= 0 && value.asDouble() <= max)) {
            throw new Mistake("In %s, %s must be a number from 0 %s, not %s."
                    .formatted(place, key, max < UNBOUNDED ? "to " + (int) max : "up", value));
        }
        return value.asDouble(otherwise);
    }

    private static boolean flag(JsonNode json, String key, String place) {
        if (json.has(key) && !json.get(key).isBoolean()) {
            throw new Mistake("In " + place + ", " + key + " must be true or false, not " + json.get(key) + ".");
        }
        return json.path(key).asBoolean();
    }
}
