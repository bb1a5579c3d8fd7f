package sluice.engine.files;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sluice.metadata.Json;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** One generic test of dbt, dbt_utils or dbt_expectations, as a rule that fails the same rows. */
final class DbtCheck {
    private static final String EXPECT = "dbt_expectations.expect_";

    private final DbtTables tables;
    private final TableName table;
    private final Optional<String> column;
    private final Options options;
    private final List<String> filters = new ArrayList<>();
    private boolean countsRows = true;

    DbtCheck(DbtTables tables, TableName table, Optional<String> column, Options options) {
        this.tables = tables;
        this.table = table;
        this.column = column;
        this.options = options;
    }

    Draft convert(String kind) {
        filter("where");
        Draft draft = kind.startsWith(EXPECT)
                ? expectation(kind.substring(EXPECT.length()))
                : test(kind.replaceFirst("^dbt\\.", ""));
        where().ifPresent(text -> draft.row().withObjectProperty("rule_params").put("where", text));
        DbtSeverity.carry(options, draft, countsRows && !draft.isBatch());
        return draft;
    }

    private Draft test(String kind) {
        return switch (kind) {
            case "not_null" -> Draft.notNull(column());
            case "unique" -> repeated(List.of(column()), false);
            case "accepted_values" ->
                byValue(
                        options.flag("quote", true)
                                ? Draft.allowed(column(), values("values"))
                                : Draft.condition(operand() + " NOT IN " + set("values", false)));
            case "relationships" -> relationship(Optional.empty());
            case "dbt_utils.relationships_where" -> {
                filter("from_condition");
                yield relationship(options.take("to_condition").map(DbtCheck::sql));
            }
            case "dbt_utils.not_accepted_values" ->
                byValue(Draft.condition(operand() + " IN " + set("values", options.flag("quote", true))));
            case "dbt_utils.unique_combination_of_columns" -> repeated(columns("combination_of_columns"), true);
            case "dbt_utils.accepted_range" -> range(!options.flag("inclusive", true));
            case "dbt_utils.expression_is_true" ->
                unless(column.map(text -> column() + " ").orElse("") + sql(options.need("expression")));
            case "dbt_utils.not_empty_string" ->
                Draft.condition(
                        (options.flag("trim_whitespace", true) ? "trim(" + column() + ")" : operand()) + " = ''");
            case "dbt_utils.at_least_one" -> batch("count(" + column() + ") = 0");
            case "dbt_utils.not_constant" -> batch("count(DISTINCT " + column() + ") = 1");
            case "dbt_utils.not_null_proportion" ->
                batch("count(%s)::numeric / nullif(count(*), 0) NOT BETWEEN %s AND %s"
                        .formatted(
                                column(),
                                sql(options.need("at_least")),
                                options.take("at_most").map(DbtCheck::sql).orElse("1")));
            case "dbt_utils.equal_rowcount" ->
                batch("count(*) <> (SELECT count(*) FROM "
                        + tables.called(options.need("compare_model").text()).sql() + ")");
            default -> throw unknown();
        };
    }

    /** Unlike dbt's own tests, this package's in_set and match_regex fail a NULL. */
    private Draft expectation(String kind) {
        filter("row_condition");
        return switch (kind) {
            case "column_values_to_not_be_null" -> Draft.notNull(column());
            case "column_values_to_be_null" -> Draft.condition(operand() + " IS NOT NULL");
            case "column_values_to_be_unique" -> repeated(List.of(column()), false);
            case "compound_columns_to_be_unique" -> compoundKey();
            case "column_values_to_be_between" -> range(options.flag("strictly", false));
            case "column_values_to_be_in_set" ->
                Draft.condition("(" + operand() + " IN " + set("value_set", options.flag("quote_values", true))
                        + ") IS NOT TRUE");
            case "column_values_to_not_be_in_set" ->
                Draft.condition(operand() + " IN " + set("value_set", options.flag("quote_values", true)));
            case "column_values_to_match_regex" -> Draft.condition("(" + matches() + ") IS NOT TRUE");
            case "column_values_to_not_match_regex" -> Draft.condition(matches());
            case "column_value_lengths_to_be_between" -> unless(between("length(" + column() + ")"));
            case "column_value_lengths_to_equal" -> unless("length(" + column() + ") = " + sql(options.need("value")));
            case "column_pair_values_A_to_be_greater_than_B" -> pair(options.flag("or_equal", false) ? " >= " : " > ");
            case "column_pair_values_to_be_equal" -> pair(" = ");
            case "table_row_count_to_be_between" -> batch("NOT (" + between("count(*)") + ")");
            case "table_row_count_to_equal" -> batch("count(*) <> " + sql(options.need("value")));
            default -> throw unknown();
        };
    }

    private static NotCarried unknown() {
        return new NotCarried("Sluice does not know this test, whose SQL is in a macro");
    }

    private Draft byValue(Draft draft) {
        countsRows = false;
        return draft;
    }

    private Draft repeated(List<String> columns, boolean nullsEqual) {
        return byValue(Draft.repeated(table, columns, nullsEqual, where()));
    }

    private Draft compoundKey() {
        List<String> columns = columns("column_list");
        String ignored = options.text("ignore_row_if").orElse("all_values_are_missing");
        switch (ignored) {
            case "all_values_are_missing" -> filters.add("num_nonnulls(" + String.join(", ", columns) + ") > 0");
            case "any_value_is_missing" -> {
                return repeated(columns, false);
            }
            default -> throw new NotCarried("ignore_row_if " + ignored + " is unknown");
        }
        return repeated(columns, true);
    }

    private Draft relationship(Optional<String> parentFilter) {
        TableName parent = tables.called(options.need("to").text());
        String field = sql(options.need("field"));
        Optional<String> from = Draft.nameOf(column());
        Optional<String> to = Draft.nameOf(field);
        if (from.isEmpty() || to.isEmpty() || parentFilter.isPresent()) {
            return Draft.condition(
                    "%1$s IS NOT NULL\nAND %1$s NOT IN (SELECT %2$s FROM %3$s WHERE (%2$s) IS NOT NULL%4$s)"
                            .formatted(
                                    operand(),
                                    field,
                                    parent.sql(),
                                    parentFilter
                                            .map(text -> " AND (" + text + ")")
                                            .orElse("")));
        }
        ObjectNode parameters = Json.object().set("columns", Draft.array(List.of(from.get())));
        return Draft.builtIn(
                "Foreign_Key",
                parameters.put("ref_table", parent.toString()).set("ref_columns", Draft.array(List.of(to.get()))));
    }

    /** dbt pastes a bound into its SQL, so one that is not a number is an expression. */
    private Draft range(boolean strict) {
        Optional<Item> min = options.take("min_value");
        Optional<Item> max = options.take("max_value");
        String condition = between(operand(), min, max, strict);
        Optional<String> name = Draft.nameOf(column());
        if (strict
                || name.isEmpty()
                || Stream.concat(min.stream(), max.stream())
                        .anyMatch(bound -> !bound.json().isNumber())) {
            return unless(condition);
        }
        ObjectNode parameters = Json.object().put("column", name.get());
        min.ifPresent(bound -> parameters.set("min", bound.json()));
        max.ifPresent(bound -> parameters.set("max", bound.json()));
        return Draft.builtIn("Range", parameters);
    }

    private String between(String value) {
        return between(value, options.take("min_value"), options.take("max_value"), options.flag("strictly", false));
    }

    private static String between(String value, Optional<Item> min, Optional<Item> max, boolean strict) {
        if (min.isEmpty() && max.isEmpty()) {
            throw new NotCarried("it has neither min_value nor max_value");
        }
        String orEqual = strict ? " " : "= ";
        return Stream.concat(
                        min.stream().map(bound -> value + " >" + orEqual + sql(bound)),
                        max.stream().map(bound -> value + " <" + orEqual + sql(bound)))
                .collect(joining(" AND "));
    }

    private String matches() {
        String flags = options.text("flags").orElse("");
        if (!flags.matches("i?")) {
            throw new NotCarried("of a pattern's flags, only i is translated");
        }
        // Raw strings exist only on other databases.
        options.discard("is_raw");
        return operand() + (flags.isEmpty() ? " ~ " : " ~* ") + Quote.literal(value(options.need("regex")));
    }

    private Draft pair(String operator) {
        return unless(sql(options.need("column_A")) + operator + sql(options.need("column_B")));
    }

    private static Draft unless(String mustHold) {
        return Draft.condition("NOT (" + mustHold + ")");
    }

    private Draft batch(String aggregate) {
        return Draft.batch("SELECT " + aggregate + " FROM " + table.sql());
    }

    private void filter(String key) {
        options.take(key).map(DbtCheck::sql).ifPresent(filters::add);
    }

    private Optional<String> where() {
        return filters.size() > 1
                ? Optional.of("(" + String.join(") AND (", filters) + ")")
                : filters.stream().findFirst();
    }

    private String column() {
        return Draft.parse(column.orElseThrow(() -> new NotCarried("it names no column")))
                .sql();
    }

    private String operand() {
        return Draft.nameOf(column()).isPresent() ? column() : "(" + column() + ")";
    }

    private List<String> columns(String key) {
        boolean quote = options.flag("quote_columns", false);
        return options.list(key).stream()
                .map(name -> quote ? Quote.identifier(name.text()) : sql(name))
                .toList();
    }

    private String set(String key, boolean quote) {
        return quote
                ? Draft.literals(values(key))
                : options.list(key).stream().map(DbtCheck::sql).collect(joining(", ", "(", ")"));
    }

    private List<String> values(String key) {
        return options.list(key).stream().map(DbtCheck::value).toList();
    }

    /** dbt puts quotes round a value without escaping it, so its users double their own. */
    private static String value(Item item) {
        return printed(item).replace("''", "'");
    }

    private static String sql(Item item) {
        // Outside quotes, 1.50 and 1.5 are the same number.
        return Draft.parse(item.json().isNumber() ? item.text() : printed(item)).sql();
    }

    /** dbt reads YAML 1.1 and prints the result as Python does, which turns no into False and 010 into 8. */
    private static String printed(Item item) {
        String text = item.text();
        if (item.json().isBoolean()) {
            return item.flag() ? "True" : "False";
        }
        if (!item.isString() && !text.matches("-?(0|[1-9][0-9]*)(\\.(0|[0-9]*[1-9]))?|[0-9]{4}-[0-9]{2}-[0-9]{2}")) {
            throw new NotCarried("dbt does not read the value " + (text.isEmpty() ? "null" : text)
                    + " as it is written; put it in quotes");
        }
        return text;
    }
}
