package sluice.sql.template;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.DateFormat;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.Table;
import sluice.sql.TableName;
import sluice.sql.Value;

/** A rule's parameters, resolved against the tables they name and ready to fill its type's templates. */
public final class Arguments {
    private static final Pattern PATTERN_OPTIONS = Pattern.compile("(\\(\\?[a-z]+\\))?(.*)", Pattern.DOTALL);

    private final RuleType type;
    private final RuleContext context;
    private final Given given;
    private final boolean blankIsNull;
    private final Map<String, Table> tables = new HashMap<>();
    private final Map<String, Argument> arguments = new HashMap<>();

    public Arguments(RuleType type, JsonNode written, RuleContext context) {
        this.type = type;
        this.context = context;
        this.given = new Given(type.parameters(), written, context.placeholders());
        JsonNode blank = written.path("blank_is_null");
        if (!blank.isMissingNode() && !blank.isBoolean()) {
            throw new Mistake("Parameter blank_is_null must be true or false, not " + blank + ".");
        }
        this.blankIsNull = blank.asBoolean(true);
        for (Parameter parameter : type.parameters()) {
            arguments.put(
                    parameter.name(),
                    given.get(parameter.name())
                            .map(value -> argument(parameter, value))
                            .orElse(Argument.absent()));
        }
    }

    /** @param builtIn the names that every template of this kind has, such as run_date */
    public SqlText sql(String template, Map<String, Value> builtIn) {
        Map<String, Argument> all = new HashMap<>();
        builtIn.forEach((name, value) -> all.put(name, Argument.of(value)));
        all.putAll(arguments);
        return Template.toSql(template, all);
    }

    public String message() {
        return Template.toText(type.message(), arguments);
    }

    public Optional<JsonNode> get(String name) {
        return given.get(name);
    }

    /** The patterns as written. One such as a)|(b is invalid alone, but valid inside the brackets that anchor it. */
    public List<String> patterns() {
        return given.ofType(Parameter.Type.PATTERN).stream()
                .map(JsonNode::asText)
                .toList();
    }

    /** The tables that parameters name. */
    public Collection<Table> tables() {
        return tables.values();
    }

    public Cell cell(Column stageColumn) {
        return cell(context.stage().name().table(), stageColumn);
    }

    /** The cells that a column or columns parameter names. */
    public List<Cell> cells(String name) {
        Parameter parameter = type.parameters().stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Mistake("The rule type has no parameter " + name + "."));
        Optional<String> of = parameter.attribute("of");
        Table table = of.map(this::table).orElse(context.stage());
        String alias = of.map(Arguments::alias).orElse(table.name().table());
        return given.get(name).stream()
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .map(column -> cell(alias, table.column(column.asText())))
                .toList();
    }

    private Cell cell(String alias, Column column) {
        Optional<DateFormat> format =
                given.ofType(Parameter.Type.DATE_FORMAT).stream().findFirst().map(f -> DateFormat.of(f.asText()));
        return new Cell(alias, column, blankIsNull, format.orElse(null));
    }

    private Table table(String parameter) {
        JsonNode name = given.get(parameter)
                .orElseThrow(() -> new Mistake("Parameter " + parameter + " is missing. Add it to rule_params."));
        return tables.computeIfAbsent(parameter, key -> context.tables().apply(TableName.parse(name.asText())));
    }

    /** Apart from the stage's own alias, even when a rule compares the stage with itself. */
    private static String alias(String tableParameter) {
        return "dq_" + tableParameter;
    }

    private Argument argument(Parameter parameter, JsonNode value) {
        String text = value.asText();
        return switch (parameter.type()) {
            case COLUMN, COLUMNS -> columns(parameter);
            case TABLE -> tableArgument(parameter.name());
            case TEXT -> Argument.of(new Value.Text(text));
            case VALUES -> values(value);
            case NUMBER, INTEGER, BOUND -> Argument.of(Value.of(value));
            case BOOLEAN -> Argument.flag(value.asBoolean());
            case CHOICE, READING -> choice(parameter, text);
            case PATTERN -> Argument.of(new Value.Text(text), Map.of("whole", () -> literal(anchored(text))));
            case DATE_FORMAT -> dateFormat(DateFormat.of(text));
            case INTERVAL -> Argument.of(new Value.Sql(Quote.literal(text) + "::interval", text));
            case JSON -> Argument.of(new Value.Sql(Quote.literal(value.toString()) + "::jsonb", value.toString()));
            case SQL -> {
                SqlText sql = context.placeholders().fill(SqlText.condition(parameter.name(), text));
                yield Argument.of(
                        new Value.Sql(sql.bracketed(), sql.sql()), Map.of("bare", () -> Argument.sql(sql.sql())));
            }
        };
    }

    private Argument columns(Parameter parameter) {
        List<Cell> cells = cells(parameter.name());
        List<Cell> partners = parameter.attribute("matches").map(this::cells).orElse(List.of());
        if (!partners.isEmpty() && partners.size() != cells.size()) {
            throw new Mistake("Parameters " + parameter.attribute("matches").orElseThrow() + " and " + parameter.name()
                    + " must list as many columns as each other.");
        }
        ColumnArguments columns = new ColumnArguments(cells, partners, reading());
        return parameter.type() == Parameter.Type.COLUMN ? columns.one(0) : columns.all();
    }

    /** How columns are compared: as the rule says, else in the way its bounds are written. */
    private String reading() {
        List<JsonNode> bounds = given.ofType(Parameter.Type.BOUND);
        return given.ofType(Parameter.Type.READING).stream()
                .findFirst()
                .map(JsonNode::asText)
                .orElseGet(() -> {
                    if (bounds.stream().anyMatch(JsonNode::isNumber)) {
                        return "number";
                    }
                    if (bounds.isEmpty()
                            || !bounds.stream().allMatch(b -> b.asText().matches("\\d{4}-\\d\\d-\\d\\d.*"))) {
                        return "own";
                    }
                    return bounds.stream().allMatch(b -> b.asText().length() == 10) ? "date" : "timestamp";
                });
    }

    private Argument tableArgument(String parameter) {
        TableName name = table(parameter).name();
        return Argument.of(
                new Value.Sql(name.sql() + " AS " + Quote.identifier(alias(parameter)), name.toString()),
                Map.of("name", () -> literal(name.sql())));
    }

    /** Each is written as text, which takes the type of the column it is compared with. */
    private static Argument values(JsonNode list) {
        List<Value> items = list.valueStream()
                .filter(item -> !item.isNull())
                .<Value>map(item -> new Value.Text(Value.of(item).text()))
                .toList();
        return Argument.list(
                new Value.Many(items), items.stream().map(Argument::of).toList(), Map.of());
    }

    private static Argument choice(Parameter parameter, String chosen) {
        Map<String, Supplier<Argument>> parts = new HashMap<>();
        parameter.options().forEach(option -> parts.put(option, () -> Argument.flag(option.equals(chosen))));
        // The options come from the type's author, as the template does, so one may be written as SQL.
        parts.put(
                "sql",
                () -> Argument.sql(SqlText.parse(parameter.name(), chosen).sql()));
        return Argument.of(new Value.Text(chosen), parts);
    }

    private static Argument dateFormat(DateFormat format) {
        return Argument.of(new Value.Text(format.format()), Map.of("pattern", () -> literal(format.pattern())));
    }

    private static Argument literal(String text) {
        return Argument.of(new Value.Text(text));
    }

    /** Options such as (?i) only count at the very start. */
    private static String anchored(String pattern) {
        return PATTERN_OPTIONS.matcher(pattern).replaceFirst("$1\\\\A(?:$2)\\\\Z");
    }
}
