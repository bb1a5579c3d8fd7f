package sluice.engine.files;

import static java.util.stream.Collectors.joining;
import static sluice.engine.files.DbtValues.sql;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
                yield relationship(options.take("to_condition").map(DbtValues::sql));
            }
            case "dbt_utils.not_accepted_values" -> byValue(forbidden("values", options.flag("quote", true)));
            case "dbt_utils.unique_combination_of_columns" -> repeated(columns("combination_of_columns"), true);
            case "dbt_utils.accepted_range" -> range(DbtBounds.between(options, !options.flag("inclusive", true)));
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
                                options.take("at_most").map(DbtValues::sql).orElse("1")));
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
            case "column_values_to_be_between" -> range(between());
            case "column_values_to_be_in_set" ->
                Draft.condition("(" + operand() + " IN " + set("value_set", options.flag("quote_values", true))
                        + ") IS NOT TRUE");
            case "column_values_to_not_be_in_set" -> forbidden("value_set", options.flag("quote_values", true));
            case "column_values_to_match_regex" -> Draft.condition("(" + matches() + ") IS NOT TRUE");
            case "column_values_to_not_match_regex" -> Draft.condition(matches());
            case "column_value_lengths_to_be_between" -> length(between());
            case "column_value_lengths_to_equal" -> length(DbtBounds.exactly(options.need("value")));
            case "column_pair_values_A_to_be_greater_than_B" -> pair(options.flag("or_equal", false) ? " >= " : " > ");
            case "column_pair_values_to_be_equal" -> pair(" = ");
            case "table_row_count_to_be_between" -> rowCount(between());
            case "table_row_count_to_equal" -> rowCount(DbtBounds.exactly(options.need("value")));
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

    private Draft forbidden(String key, boolean quote) {
        return quote ? Draft.forbidden(column(), values(key)) : Draft.condition(operand() + " IN " + set(key, false));
    }

    private DbtBounds between() {
        return DbtBounds.between(options, options.flag("strictly", false));
    }

    private Draft range(DbtBounds bounds) {
        return onColumn("Range", bounds.asParameters(false))
                .orElseGet(() -> Draft.condition(bounds.exclude(operand())));
    }

    private Draft length(DbtBounds bounds) {
        return onColumn("Length", bounds.asParameters(true))
                .orElseGet(() -> Draft.condition(bounds.exclude("length(" + column() + ")")));
    }

    private Draft rowCount(DbtBounds bounds) {
        return bounds.asParameters(true)
                .map(limits -> Draft.builtIn("Row_Count", limits))
                .orElseGet(() -> batch(bounds.exclude("count(*)")));
    }

    private Optional<Draft> onColumn(String type, Optional<ObjectNode> parameters) {
        return Draft.nameOf(column())
                .flatMap(name -> parameters.map(given ->
                        Draft.builtIn(type, Json.object().put("column", name).setAll(given))));
    }

    private String matches() {
        String flags = options.text("flags").orElse("");
        if (!flags.matches("i?")) {
            throw new NotCarried("of a pattern's flags, only i is translated");
        }
        // Raw strings exist only on other databases.
        options.discard("is_raw");
        return operand() + (flags.isEmpty() ? " ~ " : " ~* ") + Quote.literal(DbtValues.quoted(options.need("regex")));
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
        options.take(key).map(DbtValues::sql).ifPresent(filters::add);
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
                : options.list(key).stream().map(DbtValues::sql).collect(joining(", ", "(", ")"));
    }

    private List<String> values(String key) {
        return options.list(key).stream().map(DbtValues::quoted).toList();
    }
}
