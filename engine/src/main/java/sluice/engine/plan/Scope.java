package sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.sql.Quote;

/**
 * The rows that a check sees. Where these are not simply the stage, a WITH query of the stage's name stands in for it.
 *
 * @param alias what the check calls the current row
 * @param flags whether rows carry this run's flags so far. Those on the stage itself are left from the last run.
 * @param filter a condition that rows must meet
 * @param with the check's own WITH queries
 */
public record Scope(
        Stage stage,
        String alias,
        boolean flags,
        @Nullable String filter,
        @Nullable String with) {
    public static final String VERDICTS = "pg_temp.sluice_verdicts";

    public static Scope of(Stage stage, boolean flags) {
        return new Scope(stage, stage.alias(), flags, null, null);
    }

    public Scope filtered(@Nullable String condition) {
        if (condition == null) {
            return this;
        }
        return new Scope(stage, alias, flags, filter == null ? condition : filter + " AND " + condition, with);
    }

    /** The same rows, with their identity as ordinary columns, so that SELECT * passes it on. */
    public Scope withIdentity() {
        return standsIn() ? this : filtered("true");
    }

    /** The same rows as a rule's where sees them: under the stage's own name. */
    public Scope unaliased() {
        return new Scope(stage, stage.alias(), flags, filter, null);
    }

    public boolean standsIn() {
        return flags || filter != null;
    }

    /** What goes before a SELECT that reads {@link #from()}. */
    public String prefix() {
        String standIn = standsIn() ? Quote.identifier(stage.alias()) + " AS NOT MATERIALIZED (" + rows() + ")" : null;
        String own = with == null ? null : with.replaceFirst("(?i)^recursive ", "");
        String queries = Stream.of(standIn, own).filter(Objects::nonNull).collect(joining(", "));
        return queries.isEmpty() ? "" : (Objects.equals(own, with) ? "WITH " : "WITH RECURSIVE ") + queries + "\n";
    }

    public String from() {
        String table =
                standsIn() ? Quote.identifier(stage.alias()) : stage.source().sql();
        return table + " AS " + Quote.identifier(alias);
    }

    public String rowId() {
        return stage.rowId().of(alias);
    }

    private String rows() {
        String identified = "SELECT " + stage.rowId().withSystemColumns(stage.alias()) + ", " + stage.cells();
        String where = filter == null ? "" : " WHERE " + filter;
        if (!flags) {
            return identified + " FROM " + stage.from() + where;
        }
        return """
                SELECT * FROM (%s, dq_verdict.dq_rule_id, dq_verdict.dq_warning_id, %s AS is_duplicate
                               FROM %s LEFT JOIN %s AS dq_verdict ON %s) AS %s%s""".formatted(
                        identified,
                        Flags.duplicateAs(stage.duplicateType(), "dq_verdict.is_duplicate"),
                        stage.from(),
                        VERDICTS,
                        stage.rowId().joins(stage.alias(), "dq_verdict"),
                        Quote.identifier(stage.alias()),
                        where);
    }
}
