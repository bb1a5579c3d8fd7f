package sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import sluice.sql.Quote;

/** How a row of the stage is told from the others while the stage is locked. */
public enum RowId {
    PLAIN(List.of("ctid"), List.of("dq_row"), "dq_row tid"),
    /** A ctid repeats from one partition to the next. */
    PARTITIONED(List.of("tableoid", "ctid"), List.of("dq_partition", "dq_row"), "dq_partition oid, dq_row tid");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> onStage;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> stored;

    private final String definition;

    RowId(List<String> onStage, List<String> stored, String definition) {
        this.onStage = onStage;
        this.stored = stored;
        this.definition = definition;
    }

    /** The identity of the stage row with this alias, as a list of expressions. */
    public String of(String alias) {
        return qualified(alias, onStage);
    }

    /** The columns that hold it in a working table. */
    public String columns() {
        return String.join(", ", stored);
    }

    public String definition() {
        return definition;
    }

    /** The condition that a stage row is the one that a working table's row names. */
    public String joins(String stageAlias, String workingAlias) {
        return "(" + of(stageAlias) + ") = (" + qualified(workingAlias, stored) + ")";
    }

    private static String qualified(String alias, List<String> columns) {
        return columns.stream()
                .map(column -> Quote.identifier(alias) + "." + column)
                .collect(joining(", "));
    }
}
