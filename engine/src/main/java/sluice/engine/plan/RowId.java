package sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import sluice.sql.Quote;

/** How a row of the stage is told from the others while the stage is locked. */
public record RowId(boolean partitioned, boolean isCarried) {
    public static final RowId PLAIN = new RowId(false, false);

    /** A ctid repeats from one partition to the next. */
    public static final RowId PARTITIONED = new RowId(true, false);

    /** The same identity as shaped rows have it: in ordinary columns, so that it outlasts their being updated. */
    RowId carried() {
        return new RowId(partitioned, true);
    }

    List<String> systemColumns() {
        return parts("tableoid", "ctid");
    }

    /** The columns that carry the identity, each with the column that it is taken from. */
    Map<String, String> carriedFrom() {
        Map<String, String> columns = new LinkedHashMap<>();
        IntStream.range(0, onStage().size())
                .forEach(i -> columns.put(carried().onStage().get(i), onStage().get(i)));
        return columns;
    }

    /** The identity of the stage row with this alias, as a list of expressions. */
    public String of(String alias) {
        return qualified(alias, onStage());
    }

    /** The same, and the system columns that a rule may read. */
    String withSystemColumns(String alias) {
        return (isCarried ? qualified(alias, systemColumns()) + ", " : "") + of(alias);
    }

    /** The columns that hold it in a working table. */
    public String columns() {
        return String.join(", ", stored());
    }

    public String definition() {
        return String.join(", ", parts("dq_partition oid", "dq_row tid"));
    }

    /** The condition that a stage row is the one that a working table's row names. */
    public String joins(String stageAlias, String workingAlias) {
        return "(" + of(stageAlias) + ") = (" + qualified(workingAlias, stored()) + ")";
    }

    private List<String> onStage() {
        return isCarried ? parts("dq_source_partition", "dq_source_row") : systemColumns();
    }

    private List<String> stored() {
        return parts("dq_partition", "dq_row");
    }

    private List<String> parts(String partition, String row) {
        return partitioned ? List.of(partition, row) : List.of(row);
    }

    private static String qualified(String alias, List<String> columns) {
        return columns.stream()
                .map(column -> Quote.identifier(alias) + "." + column)
                .collect(joining(", "));
    }
}
