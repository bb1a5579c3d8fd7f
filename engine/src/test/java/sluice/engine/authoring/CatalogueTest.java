package sluice.engine.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import sluice.engine.EngineTest;
import sluice.engine.db.Session;
import sluice.engine.verdict.Tuning;
import sluice.metadata.Json;
import sluice.sql.BuiltIn;
import sluice.sql.template.Parameter;
import sluice.sql.template.RuleType;

/** Tests every built-in rule type from the examples in its own definition. */
class CatalogueTest extends EngineTest {
    private static final Tuning AS_IF_LARGE = new Tuning(0, 62, 28, 1);

    static Stream<String> types() {
        return BuiltIn.ruleTypes().stream()
                .map(type -> type.path("dq_rule_type").asText())
                .filter(name -> name.matches(System.getProperty("sluice.types", ".*")));
    }

    private static RuleType type(String name) {
        return BuiltIn.ruleTypes().stream()
                .map(RuleType::of)
                .filter(type -> type.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private void assertRight(String type, JsonNode example, Tuning tuning) {
        try (Session session = Session.begin(engine.database())) {
            assertThat(new Examples(session, tuning).ofType(type, example))
                    .as("%s", example.path("params"))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void givesEachExampleItsVerdict(String name) {
        type(name).examples().forEach(example -> {
            assertRight(name, example, Tuning.DEFAULT);
            assertRight(name, example, AS_IF_LARGE);
        });
    }

    @ParameterizedTest
    @MethodSource("types")
    void hasExamplesOfPassingFailingAndMissingValues(String name) {
        JsonNode examples = type(name).examples();
        if (type(name).kind() == RuleType.Kind.BATCH) {
            assertThat(examples.findValuesAsText("outcome")).contains("passed", "held");
        } else if (type(name).kind() == RuleType.Kind.SHAPE) {
            assertThat(examples.toString()).contains(":null").containsAnyOf("\"gives\"", "\"writes\"", "\"fail\"");
        } else {
            assertThat(examples.findValues("pass")).isNotEmpty();
            assertThat(examples.findValues("fail")).isNotEmpty();
            assertThat(examples.toString()).contains(":null");
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void runsOnAnEmptyTable(String name) {
        ObjectNode example = type(name).examples().get(0).deepCopy();
        ObjectNode types = example.withObjectProperty("types");
        rowsOf(example)
                .flatMap(JsonNode::propertyStream)
                .forEach(cell -> types.putIfAbsent(
                        cell.getKey(), TextNode.valueOf(cell.getValue().isNumber() ? "numeric" : "text")));
        example.remove(List.of("pass", "fail", "rows", "outcome", "gives", "writes"));
        if (type(name).kind() != RuleType.Kind.BATCH) {
            example.put("outcome", "passed");
        }
        assertRight(name, example, Tuning.DEFAULT);
    }

    /** Renames each column that a column parameter names, unless the example also spells it out in SQL. */
    @ParameterizedTest
    @MethodSource("types")
    void worksWithNamesThatNeedQuoting(String name) {
        for (JsonNode original : type(name).examples()) {
            Set<String> columns = rowsOf(original)
                    .flatMap(JsonNode::propertyStream)
                    .map(Map.Entry::getKey)
                    .collect(Collectors.toSet());
            String example = original.toString();
            for (String column : columns) {
                if (isOnlyEverAName(column, original, type(name))) {
                    example = renamed(example, column, type(name));
                }
            }
            assertRight(name, Json.parse(example), Tuning.DEFAULT);
        }
    }

    private static boolean isOnlyEverAName(String column, JsonNode example, RuleType type) {
        Stream<JsonNode> otherParameters = example.path("params")
                .propertyStream()
                .filter(entry -> !columnParameters(type).contains(entry.getKey()))
                .map(Map.Entry::getValue);
        return Stream.concat(
                        otherParameters,
                        Stream.of("dq_rule", "rejected_if", "setup", "history").map(example::path))
                .noneMatch(text -> text.toString().matches("(?s).*\\b" + Pattern.quote(column) + "\\b.*"));
    }

    private static String renamed(String json, String column, RuleType type) {
        String awkward = "Größe \"" + column + "' {{x}}";
        ObjectNode example = (ObjectNode) Json.parse(json);
        Stream.of(
                        rowsOf(example),
                        example.path("tables").valueStream().flatMap(JsonNode::valueStream),
                        Stream.of("gives", "writes")
                                .flatMap(key -> example.path(key).valueStream()),
                        Stream.of(example.path("types")))
                .flatMap(rows -> rows)
                .filter(row -> row.has(column))
                .forEach(row -> ((ObjectNode) row).set(awkward, ((ObjectNode) row).remove(column)));
        ObjectNode parameters = example.withObjectProperty("params");
        for (String parameter : columnParameters(type)) {
            if (parameters.has(parameter)) {
                String value = parameters
                        .get(parameter)
                        .toString()
                        .replace(
                                TextNode.valueOf(column).toString(),
                                TextNode.valueOf(awkward).toString());
                parameters.set(parameter, Json.parse(value));
            }
        }
        return example.toString();
    }

    private static List<String> columnParameters(RuleType type) {
        return type.parameters().stream()
                .filter(parameter ->
                        parameter.type() == Parameter.Type.COLUMN || parameter.type() == Parameter.Type.COLUMNS)
                .map(Parameter::name)
                .toList();
    }

    private static Stream<JsonNode> rowsOf(JsonNode example) {
        return Stream.of("pass", "fail", "rows")
                .flatMap(key -> example.path(key).valueStream());
    }
}
