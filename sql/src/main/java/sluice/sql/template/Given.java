package sluice.sql.template;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import sluice.sql.Mistake;
import sluice.sql.Placeholders;
import sluice.sql.Value;

/** The values that a rule gives a type's parameters, with defaults filled in and each known to be of the right shape. */
final class Given {
    private final List<Parameter> parameters;
    private final Map<String, JsonNode> values = new HashMap<>();

    Given(List<Parameter> parameters, JsonNode written, Placeholders placeholders) {
        this.parameters = parameters;
        for (Parameter parameter : parameters) {
            JsonNode value = written.hasNonNull(parameter.name())
                    ? substituted(parameter, written.get(parameter.name()), placeholders)
                    : parameter.declaration().get("default");
            if (value != null) {
                values.put(parameter.name(), shaped(parameter, value));
            } else if (parameter.required()) {
                throw new Mistake("Parameter " + parameter.name() + " is missing. Add it to rule_params.");
            }
        }
        requireGroups("any_of", Integer.MAX_VALUE, "at least one");
        requireGroups("one_of", 1, "exactly one");
        requireMinBelowMax();
    }

    Optional<JsonNode> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    List<JsonNode> ofType(Parameter.Type type) {
        return parameters.stream()
                .filter(parameter -> parameter.type() == type)
                .flatMap(parameter -> get(parameter.name()).stream())
                .toList();
    }

    /** A parameter's whole value may be a placeholder, as in "max": "{{run_date}}". */
    private static JsonNode substituted(Parameter parameter, JsonNode value, Placeholders placeholders) {
        return Placeholders.sole(value.asText())
                .filter(name -> parameter.type() != Parameter.Type.SQL)
                .map(name -> json(placeholders.value(name, null)))
                .orElse(value);
    }

    private static JsonNode json(Value value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value instanceof Value.Many many) {
            return nodes.arrayNode()
                    .addAll(many.items().stream().map(Given::json).toList());
        }
        return nodes.textNode(value.text());
    }

    private static JsonNode shaped(Parameter parameter, JsonNode value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        Optional<JsonNode> number =
                (value.isNumber() ? Optional.of(value.decimalValue()) : decimal(value.asText())).map(nodes::numberNode);
        JsonNode list = value.isArray() ? value : nodes.arrayNode().add(value);
        Optional<JsonNode> shaped = switch (parameter.type()) {
            case COLUMNS -> Optional.of(list).filter(names -> isListOf(names, JsonNode::isTextual));
            case VALUES -> Optional.of(list).filter(items -> isListOf(items, JsonNode::isValueNode));
            case NUMBER -> number;
            case INTEGER ->
                number.filter(n -> n.decimalValue().stripTrailingZeros().scale() <= 0);
            case BOUND -> number.or(() -> Optional.of(value).filter(JsonNode::isTextual));
            case BOOLEAN -> Optional.of(value).filter(flag -> flag.asText().matches("true|false"));
            case CHOICE, READING ->
                parameter.options().stream()
                        .filter(value.asText()::equalsIgnoreCase)
                        .findFirst()
                        .map(nodes::textNode);
            case JSON -> Optional.of(value);
            case TEXT -> Optional.of(value).filter(JsonNode::isValueNode);
            case COLUMN, TABLE, PATTERN, DATE_FORMAT, INTERVAL, SQL ->
                Optional.of(value).filter(JsonNode::isTextual);
        };
        number.ifPresent(parameter::requireInRange);
        return shaped.orElseThrow(() -> parameter.unfit(value));
    }

    private static Optional<BigDecimal> decimal(String text) {
        return Value.Numeric.parse(text).map(Value.Numeric::number);
    }

    private static boolean isListOf(JsonNode list, Predicate<JsonNode> fits) {
        return !list.isEmpty() && list.valueStream().allMatch(fits);
    }

    private void requireMinBelowMax() {
        Optional<BigDecimal> min = get("min").filter(JsonNode::isNumber).map(JsonNode::decimalValue);
        Optional<BigDecimal> max = get("max").filter(JsonNode::isNumber).map(JsonNode::decimalValue);
        if (min.isPresent() && max.isPresent() && min.get().compareTo(max.get()) > 0) {
            throw new Mistake("Parameter min is above max, so nothing could pass.");
        }
    }

    private void requireGroups(String attribute, int most, String howMany) {
        Map<String, List<String>> groups = new TreeMap<>();
        parameters.forEach(parameter -> parameter
                .attribute(attribute)
                .ifPresent(group ->
                        groups.computeIfAbsent(group, g -> new ArrayList<>()).add(parameter.name())));
        for (List<String> names : groups.values()) {
            long count = names.stream().filter(values::containsKey).count();
            if (count < 1 || count > most) {
                throw new Mistake("Give " + howMany + " of " + String.join(", ", names) + " in rule_params.");
            }
        }
    }
}
