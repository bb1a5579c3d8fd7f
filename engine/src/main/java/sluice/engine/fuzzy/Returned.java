package sluice.engine.fuzzy;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Stage;
import sluice.engine.shape.ReturnedColumns;
import sluice.sql.Cell;
import sluice.sql.TableName;

/**
 * The reference columns that a lookup adds to each row from its best match.
 *
 * @param columns by the name that each has in the output
 * @param table a row for each stage row that has a match
 */
record Returned(Options options, Map<String, Cell> columns, TableName table) {
    static Returned of(Options options, Reference reference) {
        Stage stage = options.context().stage();
        Map<String, Cell> columns = new LinkedHashMap<>();
        ReturnedColumns.of(options.context()).forEach((name, column) -> {
            if (name.equals(options.key().column().name())) {
                throw ReturnedColumns.refusal(name, "the rule's key", column);
            }
            columns.put(name, new Cell(reference.key().alias(), column, true, null));
        });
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

    Layer layer() {
        Stage stage = options.context().stage();
        String alias = options.working("dq_found");
        Map<String, String> expressions = new LinkedHashMap<>();
        columns.keySet()
                .forEach(name -> expressions.put(
                        name,
                        ReturnedColumns.orOwn(
                                stage, name, alias + ".dq_" + expressions.size(), alias + ".dq_row IS NULL")));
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
