package sluice.engine.plan;

import java.util.List;
import java.util.Optional;
import sluice.engine.verdict.Workspace;
import sluice.metadata.Rule;
import sluice.sql.Placeholders;
import sluice.sql.SqlText;
import sluice.sql.template.Arguments;

/**
 * A rule that is more than one query: it works out output values, or takes rows through the JVM. It is made when the
 * rule is compiled, and may then create empty working tables for its layer to join.
 */
public interface Procedure {
    /** The rule in SQL, for the record. It must name each stage column that the rule reads. */
    String sql();

    /** The user's own expressions in it, so that a mistake in one is found, with its place, before any row is read. */
    default List<SqlText> expressions() {
        return List.of();
    }

    /** For a shaping rule: what it does to each row. */
    default Optional<Layer> layer() {
        return Optional.empty();
    }

    /** Whether {@link #apply} has anything to do. */
    default boolean readsRows() {
        return true;
    }

    /**
     * Reads the rows that the rule applies to, fills its working tables, and may collect hits. It writes nothing
     * lasting, since try and a dry run call it too, and it is called again if a row's shaping raises.
     */
    default void apply(Check check, Scope rows) {}

    /** Puts what it found on record, for a real run. Returns what the DBA should be told. */
    default List<String> record(long runId) {
        return List.of();
    }

    /** What a procedure is made from. */
    record Context(
            Workspace workspace,
            Stage stage,
            Rule rule,
            Arguments arguments,
            Placeholders placeholders,
            RunValues values) {}

    /** Makes the procedures of one rule type. */
    interface Factory {
        Procedure compile(Context context);

        /**
         * For a rule that runs among the checks and then updates the shaped rows: the columns that it will fill, as
         * typed NULLs. Even a layer of none makes the run keep shaped rows apart from the stage.
         */
        default Optional<Layer> reserve(Context context) {
            return Optional.empty();
        }
    }
}
