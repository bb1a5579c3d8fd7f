package sluice.engine.shape;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import sluice.engine.db.Catalog;
import sluice.engine.db.Relation;
import sluice.engine.db.Session;
import sluice.engine.db.Target;
import sluice.engine.plan.Layer;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.SortKey;
import sluice.sql.Cell;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.Table;

/** An exact lookup that returns columns. Where the reference has a key several times, no row is multiplied. */
final class Lookup {
    private Lookup() {}

    static Procedure of(Procedure.Context context) {
        List<Cell> keys = context.arguments().cells("columns");
        List<Cell> referred = context.arguments().cells("ref_columns");
        Table reference = context.arguments().tables().iterator().next();
        String from = reference.name().sql() + " AS "
                + Quote.identifier(referred.get(0).alias());
        String found = Quote.identifier(context.alias());

        List<String> compared = new ArrayList<>();
        List<String> select = new ArrayList<>();
        List<String> on = new ArrayList<>(keys.stream().map(Cell::present).toList());
        for (int i = 0; i < keys.size(); i++) {
            compared.add(referred.get(i).comparedWith(keys.get(i)));
            select.add(compared.get(i) + " AS dq_key_" + i);
            on.add(found + ".dq_key_" + i + " = " + referred.get(i).readingOf(keys.get(i)));
        }
        Map<String, String> outputs = new LinkedHashMap<>();
        List<String> returned = new ArrayList<>();
        ReturnedColumns.of(context).forEach((output, column) -> {
            outputs.put(
                    output,
                    ReturnedColumns.orOwn(
                            context.stage(),
                            output,
                            found + ".dq_value_" + returned.size(),
                            found + ".dq_key_0 IS NULL"));
            select.add(
                    Quote.identifier(referred.get(0).alias()) + "." + column.sql() + " AS dq_value_" + returned.size());
            returned.add(Quote.identifier(referred.get(0).alias()) + "." + column.sql());
        });

        String key = String.join(", ", compared);
        String content = "ROW(" + String.join(", ", returned) + ")::text COLLATE \"C\"";
        Optional<String> order = context.arguments()
                .get("order_by")
                .map(text ->
                        context.placeholders().fill(SqlText.parse("order_by", text.asText())).splitAtCommas().stream()
                                .map(item -> SortKey.read(item).sql())
                                .collect(joining(", ")));
        String columns = String.join(", ", select);
        String rows = isUnique(context, reference, referred, compared)
                ? "SELECT %s, false AS dq_in_doubt FROM %s".formatted(columns, from)
                : "SELECT DISTINCT ON (%1$s) %2$s, %3$s AS dq_in_doubt FROM %4$s ORDER BY %1$s, %5$s"
                        .formatted(
                                key,
                                columns,
                                order.isPresent()
                                        ? "false"
                                        : "min(%1$s) OVER (PARTITION BY %2$s) <> max(%1$s) OVER (PARTITION BY %2$s)"
                                                .formatted(content, key),
                                from,
                                order.map(first -> first + ", ").orElse("") + content);
        String unmatched = context.text("on_no_match").equals("fail")
                ? " OR " + found + ".dq_key_0 IS NULL AND "
                        + keys.stream().map(Cell::present).collect(joining(" AND "))
                : "";
        String join = "LEFT JOIN (%s) AS %s ON %s".formatted(rows, found, String.join(" AND ", on));
        return new Expressions(
                keys.stream()
                        .map(Cell::sql)
                        .collect(joining(
                                ", ", "(", ") IN (TABLE " + reference.name().sql() + ")")),
                List.of(),
                new Layer(join, outputs, found + ".dq_in_doubt" + unmatched));
    }

    /** Then the reference needs no sorting, and a few rows can be looked up through its index. */
    private static boolean isUnique(
            Procedure.Context context, Table reference, List<Cell> referred, List<String> compared) {
        Session session = context.workspace().session();
        Relation relation = new Catalog(session).require(reference.name());
        List<String> names = referred.stream().map(cell -> cell.column().name()).toList();
        return compared.equals(referred.stream().map(Cell::sql).toList())
                && relation.family().size() == 1
                && Target.of(session, relation).uniqueKeys().stream().anyMatch(names::containsAll);
    }
}
