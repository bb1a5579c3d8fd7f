package sluice.engine.fuzzy;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Session;
import sluice.engine.plan.Masking;
import sluice.engine.plan.Procedure;
import sluice.matching.Normalization;
import sluice.matching.Policy;
import sluice.sql.Cell;
import sluice.sql.Mistake;
import sluice.sql.template.Arguments;

/**
 * The parameters that both fuzzy rule types take.
 *
 * @param stableKey whether a key means the same row in every batch
 * @param masksKey whether the key is a sensitive column, and so stays off the record
 */
record Options(
        Procedure.Context context,
        Cell key,
        List<Cell> columns,
        Normalization normalization,
        Policy policy,
        @Nullable Double minSimilarity,
        boolean stableKey,
        boolean masksKey) {
    static Options of(Procedure.Context context) {
        Arguments arguments = context.arguments();
        Cell key = arguments.cells("key").get(0);
        List<Cell> columns = arguments.cells("columns");
        Policy policy = arguments
                .get("policy")
                .map(json -> new Policies(context.stage().table(), columns).read(json))
                .orElse(Policy.LEARNT);
        Optional<Double> minSimilarity = arguments.get("min_similarity").map(JsonNode::asDouble);
        if (minSimilarity.isPresent() && !policy.rules().isEmpty()) {
            throw new Mistake("Give min_similarity or policy, not both. Each rule of a policy has its own min_score.");
        }
        return new Options(
                context,
                key,
                columns,
                new Normalization(
                        flag(arguments, "ignore_case"),
                        flag(arguments, "ignore_accents"),
                        flag(arguments, "ignore_width"),
                        flag(arguments, "ignore_punctuation"),
                        arguments.get("delimiters").map(JsonNode::asText).orElse("")),
                policy,
                minSimilarity.orElse(null),
                flag(arguments, "stable_key"),
                new Masking(context.values().job())
                        .isSensitive(context.stage(), key.column().name()));
    }

    private static boolean flag(Arguments arguments, String name) {
        return arguments.get(name).orElseThrow().asBoolean();
    }

    boolean flag(String name) {
        return flag(context.arguments(), name);
    }

    Session session() {
        return context.workspace().session();
    }

    String ruleId() {
        return context.rule().id();
    }

    List<String> columnNames() {
        return columns.stream().map(cell -> cell.column().name()).toList();
    }

    /** A name that no other rule's working table has. */
    String working(String purpose) {
        return purpose + "_" + Long.toHexString(Fingerprint.of(ruleId()));
    }

    /** Creates an empty temporary table, and returns its name. */
    String temporary(String purpose, String columns) {
        String name = "pg_temp.sluice_" + working(purpose);
        session().execute("CREATE TEMP TABLE " + name + " (" + columns + ") ON COMMIT DROP");
        return name;
    }

    String sql() {
        return "MATCH (" + list(columns, Cell::sql) + ") KEY " + key.sql();
    }

    static String list(List<Cell> cells, Function<Cell, String> sql) {
        return cells.stream().map(sql).collect(joining(", "));
    }
}
