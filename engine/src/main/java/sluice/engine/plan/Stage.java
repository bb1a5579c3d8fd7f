package sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Relation;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.Quote;
import sluice.sql.Table;
import sluice.sql.TableName;

/**
 * The table that a job checks.
 *
 * @param source where its rows are read from: the table itself, or a private copy where it cannot be locked
 * @param shape present where the rows are those that shaping rules have made
 */
public record Stage(
        Relation relation,
        TableName source,
        RowId rowId,
        @Nullable Shape shape) {
    public Stage(Relation relation, TableName source, RowId rowId) {
        this(relation, source, rowId, null);
    }

    /** The rows as they arrived, before any shaping. */
    public Stage origin() {
        return shape == null ? this : shape.origin();
    }

    public boolean isShaped(String column) {
        return shape != null && shape.sources().containsKey(column);
    }

    /** The source columns that a column's value comes from. */
    public Set<String> sourcesOf(String column) {
        Set<String> own = origin().table().find(column).isPresent() ? Set.of(column) : Set.of();
        return shape == null ? own : shape.sources().getOrDefault(column, own);
    }

    /** The same for several columns, in the stage's order. */
    public List<String> sourcesOf(List<String> columns) {
        Set<String> all =
                columns.stream().flatMap(column -> sourcesOf(column).stream()).collect(Collectors.toSet());
        return origin().table().columnNames().stream().filter(all::contains).toList();
    }

    /** The column of these rows that holds a source column as it arrived. */
    public String originalOf(String column) {
        return isShaped(column) ? Shape.originalOf(origin(), column) : column;
    }

    /** The column that a rule's output of this name goes to: an existing one in any letter case, else a new one. */
    public String outputName(String written) {
        return table().columnNames().stream().anyMatch(written::equalsIgnoreCase)
                ? table().column(written).name()
                : written;
    }

    public static Stage of(Relation relation) {
        return new Stage(relation, relation.name(), relation.family().size() > 1 ? RowId.PARTITIONED : RowId.PLAIN);
    }

    public TableName name() {
        return relation.name();
    }

    /** What rules call the current row. */
    public String alias() {
        return name().table();
    }

    /** All but the flags. */
    public List<Column> columns() {
        return shape != null
                ? shape.columns()
                : relation.table().columns().stream()
                        .filter(column -> !Flags.ALL.contains(column.name()))
                        .toList();
    }

    public Table table() {
        return new Table(name(), columns());
    }

    public boolean isCopy() {
        return !source.equals(name());
    }

    public String from() {
        return source.sql() + " AS " + Quote.identifier(alias());
    }

    public Cell cell(Column column) {
        return new Cell(alias(), column, true, null);
    }

    /** The source columns of the current row, as a select list. */
    public String cells() {
        return columns().stream().map(column -> cell(column).sql()).collect(joining(", "));
    }

    public String columnList() {
        return columns().stream().map(Column::sql).collect(joining(", "));
    }

    public List<String> absentFlags() {
        return Flags.ALL.stream()
                .filter(flag -> relation.table().find(flag).isEmpty())
                .toList();
    }

    public String duplicateType() {
        return relation.table().find(Flags.DUPLICATE).map(Column::baseType).orElse("smallint");
    }

    /** True for a row that passed. Once a stage is flagged its rows have moved, and carry their verdicts with them. */
    public String passed(boolean flagged) {
        // With no statistics on a new column, the planner would take IS NULL to be true of one row in two hundred.
        return flagged && shape == null
                ? "num_nulls(" + Flags.RULE_ID + ") <> 0"
                : "NOT EXISTS (SELECT FROM %s AS dq_verdict WHERE %s AND dq_verdict.dq_rule_id IS NOT NULL)"
                        .formatted(Scope.VERDICTS, rowId.joins(alias(), "dq_verdict"));
    }

    /** True for a row that carries a flag, or a NULL where is_duplicate should be 0. */
    public String isFlagged() {
        return Flags.ALL.stream()
                .filter(flag -> !absentFlags().contains(flag))
                .map(flag -> Quote.identifier(alias()) + "." + flag
                        + (flag.equals(Flags.DUPLICATE) ? " IS DISTINCT FROM '0'" : " IS NOT NULL"))
                .reduce((one, other) -> one + " OR " + other)
                .orElse("false");
    }
}
