package sluice.engine.fuzzy;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Stage;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Table;
import sluice.sql.TableName;

/**
 * The reference columns that a lookup adds to each row from its best match.
 *
 * @param columns by the name that each has in the output
 * @param table a row for each stage row that has a match
 */
record Returned(Options options, Map<String, Cell> columns, TableName table) {
    static Returned of(Options options, Reference reference, JsonNode json) {
        Stage stage = options.context().stage();
        Table source = options.context().arguments().tables().iterator().next();
        JsonNode names = json.isTextual() ? JsonNodeFactory.instance.arrayNode().add(json) : json;
        if (names.isEmpty() || !names.valueStream().allMatch(JsonNode::isTextual)) {
            throw new Mistake(
                    "Parameter return_columns must be a list of reference columns, or an object such as {\"new_name\": \"ref_column\"}.");
        }
        Map<String, Cell> columns = new LinkedHashMap<>();
        BiConsumer<String, JsonNode> add = (name, column) -> columns.put(
                stage.outputName(name), new Cell(reference.key().alias(), source.column(column.asText()), true, null));
        if (names.isObject()) {
            names.forEachEntry(add);
        } else {
            names.forEach(column -> add.accept(source.column(column.asText()).name(), column));
        }
        columns.forEach((name, cell) ->
                stage.table().find(name).ifPresent(own -> requireReplaceable(options, own, cell.column())));
        List<Cell> cells = List.copyOf(columns.values());
        return new Returned(
                options,
                columns,
                options.context()
                        .workspace()
                        .table(
                                options.working("found"),
                                "(%s, %s) AS SELECT %s, %s FROM %s, %s WITH NO DATA"
                                        .formatted(
                                                stage.rowId().columns(),
                                                IntStream.range(0, cells.size())
                                                        .mapToObj(i -> "dq_" + i)
                                                        .collect(joining(", ")),
                                                stage.rowId().of(stage.alias()),
                                                Options.list(cells, Cell::sql),
                                                stage.from(),
                                                reference.from())));
    }

    private static void requireReplaceable(Options options, Column own, Column returned) {
        boolean fits =
                own.isText() || own.baseType().equals(returned.baseType()) || (own.isNumber() && returned.isNumber());
        if (!fits || own.equals(options.key().column())) {
            throw new Mistake(
                    "return_columns would overwrite %s, which is %s. Give it another name, as in {\"ref_%s\": \"%s\"}."
                            .formatted(
                                    own.name(),
                                    fits ? "the rule's key" : "of another type",
                                    own.name(),
                                    returned.name()));
        }
    }

    /** Where the stage has a column of that name, a row with no match keeps its own value. */
    Layer layer() {
        Stage stage = options.context().stage();
        String alias = options.working("dq_found");
        Map<String, String> expressions = new LinkedHashMap<>();
        columns.keySet().forEach(name -> {
            String value = alias + ".dq_" + expressions.size();
            expressions.put(
                    name,
                    stage.table()
                            .find(name)
                            .map(own -> "CASE WHEN %s.dq_row IS NULL THEN %s ELSE %s END"
                                    .formatted(
                                            alias,
                                            stage.cell(own).sql(),
                                            own.isText()
                                                    ? value + "::text COLLATE "
                                                            + Objects.requireNonNullElse(own.collation(), "\"default\"")
                                                    : value))
                            .orElse(value));
        });
        return new Layer(
                "LEFT JOIN %s AS %s ON %s"
                        .formatted(table.sql(), alias, stage.rowId().joins(stage.alias(), alias)),
                expressions,
                null);
    }

    /** A copy of the reference, so that the values returned are those of the rows that were matched. */
    Reference freeze(Reference reference) {
        String cells = Stream.concat(reference.cells().stream(), columns.values().stream())
                .map(Cell::sql)
                .distinct()
                .collect(joining(", "));
        TableName copy = options.context()
                .workspace()
                .table(options.working("ref"), "AS SELECT " + cells + " FROM " + reference.from());
        return new Reference(reference.name(), copy, reference.key(), reference.columns());
    }

    /** Of reference rows that agree in key and matched values, the first by content gives the values. */
    void fill(Reference frozen, String matches) {
        List<Cell> cells = List.copyOf(columns.values());
        options.session()
                .with(
                        "enable_nestloop",
                        "off",
                        () -> options.session().execute("""
                INSERT INTO %1$s SELECT DISTINCT ON (%2$s) %2$s, %3$s
                FROM %4$s AS dq_match, %5$s AND dq_match.rank = 1 AND dq_match.ref_hash = %6$s AND dq_match.ref_key = %7$s COLLATE "C"
                ORDER BY %2$s, ROW(%3$s)::text COLLATE "C";
                ANALYZE %1$s (%8$s)""".formatted(
                                table.sql(),
                                options.context().stage().rowId().columns().replace("dq_", "dq_match.dq_"),
                                Options.list(cells, Cell::sql),
                                matches,
                                frozen.from(),
                                frozen.hash(),
                                frozen.key().text(),
                                options.context().stage().rowId().columns())));
    }
}
