package sluice.engine.plan;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import sluice.engine.verdict.Workspace;
import sluice.metadata.Rule;
import sluice.sql.Cell;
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

    /** The further tables that it fills from the rows that pass. */
    default List<Outlet> outlets(Check check, Plan plan) {
        return List.of();
    }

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
            RunValues values) {
        public boolean has(String parameter) {
            return arguments.get(parameter).isPresent();
        }

        /** A parameter that is required, has a default or is known to be given. A number is never in exponent form. */
        public String text(String parameter) {
            JsonNode value = arguments.get(parameter).orElseThrow();
            return value.isNumber() ? value.decimalValue().stripTrailingZeros().toPlainString() : value.asText();
        }

        public Cell cell(String parameter) {
            return arguments.cells(parameter).get(0);
        }

        /** The output column that a parameter names. */
        public String output(String parameter) {
            return stage.outputName(text(parameter));
        }

        /** A plain name that no other rule of the job has, for a working table or a join. */
        public String alias() {
            return "dq_"
                    + Long.toUnsignedString(
                            UUID.nameUUIDFromBytes(rule.id().getBytes(StandardCharsets.UTF_8))
                                    .getLeastSignificantBits(),
                            36);
        }

        /** The rule's dq_rule, as one expression. */
        public Optional<SqlText> ownSql() {
            return Optional.ofNullable(rule.text())
                    .filter(text -> !text.isBlank())
                    .map(text -> placeholders
                            .fill(SqlText.condition("dq_rule", text))
                            .unqualifyingColumns(stage.name()))
                    .map(new Scoping(workspace.session(), stage, null)::withoutFlagsInWholeRows);
        }
    }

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
