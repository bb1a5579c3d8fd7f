package sluice.sql;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import sluice.sql.template.Parameter;
import sluice.sql.template.RuleType;
import sluice.sql.template.RuleType.Kind;

/** Writes docs/catalogue.md from the definitions of rule types. */
record CataloguePage(List<JsonNode> definitions) {
    static final String COMMAND = "mvn -pl sql test -Dtest=CataloguePageTest -Dsluice.rewrite";

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");
    private static final String INTRODUCTION = """
            <!-- Generated from sql/src/main/resources/sluice/sql/types by: %s -->
            # Rule catalogue

            These are the %d built-in values of `dq_rule_type`. Their parameters go in `rule_params`, and every type also
            takes `where` and `blank_is_null`. Unless a type says otherwise, a missing value passes and a malformed one
            fails. [Writing rules](rules.md) explains both.

            The examples are run as tests, on a table named `example` and with a `run_date` of 2024-03-15.""";

    String markdown() {
        List<JsonNode> sorted = definitions.stream()
                .sorted(Comparator.comparing(CataloguePage::kind)
                        .thenComparing(CataloguePage::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
        List<String> blocks = new ArrayList<>();
        blocks.add(INTRODUCTION.formatted(COMMAND, sorted.size()));
        blocks.add(table(
                List.of("type", "judges", "dimension", "summary"),
                sorted.stream().map(CataloguePage::indexRow)));
        for (Kind kind : sorted.stream().map(CataloguePage::kind).distinct().toList()) {
            blocks.add("## Rules about " + subject(kind));
            sorted.stream().filter(type -> kind(type) == kind).forEach(type -> blocks.addAll(section(type)));
        }
        return String.join("\n\n", blocks) + "\n";
    }

    private static String name(JsonNode type) {
        return RuleType.of(type).name();
    }

    private static Kind kind(JsonNode type) {
        return RuleType.of(type).kind();
    }

    private static String subject(Kind kind) {
        return switch (kind) {
            case MATCH -> "rows that are alike";
            case SHAPE -> "output values";
            case ROW -> "one row";
            case SET -> "rows together";
            case BATCH -> "the batch";
            case DE_DUPE -> "duplicates";
            case FIT -> "the target table";
        };
    }

    private static List<String> indexRow(JsonNode type) {
        return List.of(
                "[%s](#%s)".formatted(name(type), name(type).toLowerCase(Locale.ROOT)),
                subject(kind(type)),
                type.path("dimension").asText(),
                type.path("description").asText().split("(?<=\\.)\\s", 2)[0]);
    }

    private static List<String> section(JsonNode type) {
        List<String> blocks = new ArrayList<>(
                List.of("### " + name(type), type.path("description").asText().strip()));
        List<Parameter> parameters = RuleType.of(type).parameters();
        if (!parameters.isEmpty()) {
            blocks.add(table(
                    List.of("parameter", "type", "default", "meaning"),
                    parameters.stream()
                            .map(parameter -> List.of(
                                    code(parameter.name()),
                                    parameter.options().isEmpty()
                                            ? parameter.type().label()
                                            : parameter.options().stream()
                                                    .map(CataloguePage::code)
                                                    .collect(joining(", ")),
                                    whenAbsent(parameter, parameters),
                                    parameter.attribute("description").orElseThrow()))));
        }
        blocks.addAll(example(type.path("examples").path(0)));
        return blocks;
    }

    private static String whenAbsent(Parameter parameter, List<Parameter> all) {
        if (parameter.declaration().has("default")) {
            return code(json(parameter.declaration().get("default")));
        }
        return group(parameter, all, "one_of")
                .map(names -> "give exactly one of " + names)
                .or(() -> group(parameter, all, "any_of").map(names -> "give at least one of " + names))
                .orElse(parameter.required() ? "required" : "optional");
    }

    private static Optional<String> group(Parameter parameter, List<Parameter> all, String attribute) {
        return parameter
                .attribute(attribute)
                .map(group -> all.stream()
                        .filter(other -> other.attribute(attribute).equals(Optional.of(group)))
                        .map(other -> code(other.name()))
                        .collect(joining(", ")));
    }

    private static List<String> example(JsonNode example) {
        List<String> blocks = new ArrayList<>();
        blocks.add(example.propertyStream()
                .filter(entry -> !List.of("tables", "pass", "fail", "rows", "outcome", "gives", "writes")
                        .contains(entry.getKey()))
                .map(entry -> (entry.getKey().equals("params") ? "rule_params" : entry.getKey()) + ": "
                        + (entry.getValue().isTextual()
                                ? entry.getValue().asText().strip()
                                : json(entry.getValue())))
                .collect(joining("\n", "```text\n", "\n```")));
        example.path("tables")
                .properties()
                .forEach(other ->
                        blocks.add("Table %s holds %s.".formatted(code(other.getKey()), code(json(other.getValue())))));

        List<String> columns = Stream.of("pass", "fail", "rows")
                .flatMap(key -> example.path(key).valueStream())
                .flatMap(row -> row.propertyStream().map(cell -> cell.getKey()))
                .distinct()
                .toList();
        boolean verdicts = example.has("pass") || example.has("fail");
        if (!columns.isEmpty()) {
            blocks.add(table(
                    Stream.concat(columns.stream(), Stream.of("verdict").filter(title -> verdicts))
                            .toList(),
                    Stream.of("pass", "fail", "rows")
                            .flatMap(key -> example.path(key)
                                    .valueStream()
                                    .map(row -> Stream.concat(
                                                    columns.stream()
                                                            .map(column -> row.hasNonNull(column)
                                                                    ? code(json(row.get(column)))
                                                                    : "NULL"),
                                                    Stream.of(key.equals("rows") ? "" : key)
                                                            .filter(verdict -> verdicts))
                                            .toList()))));
        }
        Stream.of("gives", "writes")
                .filter(example::has)
                .forEach(key -> blocks.add("It %s %s."
                        .formatted(
                                key.equals("gives") ? "gives the passing rows" : key, code(json(example.get(key))))));
        if (example.has("outcome")) {
            blocks.add("Outcome: " + code(example.get("outcome").asText()) + ".");
        }
        return blocks;
    }

    /** JSON with a space after each separator, and with escapes for the characters that cannot be seen. */
    private static String json(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(CataloguePage::json).collect(joining(", ", "[", "]"));
        }
        if (value.isObject()) {
            return value.propertyStream()
                    .map(entry -> '"' + entry.getKey() + "\": " + json(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        String text = value.isNumber() ? Value.of(value).text() : value.toString();
        return INVISIBLE
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        "\\u%04x".formatted((int) match.group().charAt(0))));
    }

    private static String code(String text) {
        return "`" + text + "`";
    }

    private static String table(List<String> titles, Stream<List<String>> rows) {
        return line(titles) + "\n|" + "---|".repeat(titles.size())
                + rows.map(row -> "\n" + line(row)).collect(joining());
    }

    private static String line(List<String> cells) {
        return cells.stream()
                .map(cell -> cell.strip().replace("|", "\\|").replace('\n', ' '))
                .collect(joining(" | ", "| ", " |"));
    }
}
