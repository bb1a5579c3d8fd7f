package sluice.sql.template;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Value;

/**
 * The names that a template has for the columns of one parameter.
 *
 * @param partners the columns that these are matched against, one for one, or none
 * @param reading how {{column.comparable}} reads a value
 */
record ColumnArguments(List<Cell> cells, List<Cell> partners, String reading) {

    Argument one(int index) {
        Cell cell = cells.get(index);
        Column column = cell.column();
        Map<String, Supplier<Argument>> parts = new HashMap<>();
        Map.<String, Supplier<String>>of(
                        "text", cell::text,
                        "missing", cell::missing,
                        "present", cell::present,
                        "key", () -> column.family() == Column.Family.ENUM ? cell.text() : cell.key(),
                        "value", cell::value,
                        "number", cell::number,
                        "date", cell::date,
                        "timestamp", cell::timestamp,
                        "comparable", () -> comparable(cell),
                        "match", () -> match(index))
                .forEach((name, sql) -> parts.put(name, () -> Argument.sql(sql.get())));
        parts.put("json", () -> Argument.sql(cell.json()));
        parts.put("unreadable", () -> Argument.sql(unreadable(cell)));
        parts.put("name", () -> Argument.of(new Value.Text(column.name())));
        parts.put("is_text", () -> Argument.flag(column.isText()));
        parts.put("is_number", () -> Argument.flag(column.isNumber()));
        parts.put("is_time", () -> Argument.flag(column.isTime()));
        return Argument.of(new Value.Sql(cell.sql(), column.name()), parts);
    }

    Argument all() {
        List<Integer> indexes = IntStream.range(0, cells.size()).boxed().toList();
        return Argument.list(
                new Value.Sql(each(Cell::sql, ", "), each(cell -> cell.column().name(), ", ")),
                indexes.stream().map(this::one).toList(),
                Map.of(
                        "any_missing", () -> Argument.sql("(" + each(Cell::missing, " OR ") + ")"),
                        "all_missing", () -> Argument.sql("(" + each(Cell::missing, " AND ") + ")"),
                        "all_present", () -> Argument.sql("(" + each(Cell::present, " AND ") + ")"),
                        "out_of_order", () -> Argument.sql(outOfOrder(" <= ")),
                        "out_of_strict_order", () -> Argument.sql(outOfOrder(" < ")),
                        "keys", () -> Argument.sql(each(Cell::key, ", ")),
                        // For PARTITION BY: with a hash in front, a sort seldom has to compare the keys themselves.
                        "partition",
                                () -> Argument.sql(
                                        "hash_record_extended(ROW(%1$s), 0), %1$s".formatted(each(Cell::key, ", "))),
                        "values", () -> Argument.sql(each(Cell::value, ", ")),
                        "match",
                                () -> Argument.sql(
                                        indexes.stream().map(this::match).collect(joining(" AND ", "(", ")")))));
    }

    private String comparable(Cell cell) {
        return switch (reading) {
            case "number" -> cell.number();
            case "date" -> cell.date();
            case "timestamp" -> cell.timestamp();
            case "text" -> cell.text();
            default -> cell.key();
        };
    }

    private String unreadable(Cell cell) {
        return "(" + cell.present() + " AND " + comparable(cell) + " IS NULL)";
    }

    /** Compares each value with the nearest one before it. Reading text is costly, so none is read more than twice. */
    private String outOfOrder(String operator) {
        if (cells.size() < 2) {
            throw new Mistake("An order needs at least two columns.");
        }
        StringJoiner faults = new StringJoiner(" OR ", "(", ")");
        for (int i = 1; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            StringBuilder follows = new StringBuilder("CASE");
            for (int earlier = i - 1; earlier >= 0; earlier--) {
                Cell other = cells.get(earlier);
                follows.append(" WHEN " + other.present() + " THEN " + comparable(other) + operator + comparable(cell));
            }
            faults.add("(%s AND %s ELSE %s IS NOT NULL END IS NOT TRUE)"
                    .formatted(cell.present(), follows, comparable(cell)));
        }
        String alone = cells.stream().skip(1).map(Cell::missing).collect(joining(" AND "));
        return faults.add("(" + alone + " AND " + unreadable(cells.get(0)) + ")")
                .toString();
    }

    private String match(int index) {
        if (partners.isEmpty()) {
            throw new Mistake("The rule type's template uses match on a parameter that declares no \"matches\".");
        }
        return "(" + cells.get(index).matches(partners.get(index)) + ")";
    }

    private String each(Function<Cell, String> sql, String separator) {
        return cells.stream().map(sql).collect(joining(separator));
    }
}
