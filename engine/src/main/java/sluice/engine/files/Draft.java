package sluice.engine.files;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import sluice.metadata.Json;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.TableName;

/**
 * A converted rule, as a row that has no ID or table yet. Columns are given as SQL, since dbt allows expressions.
 * Only NULL is missing, as in both source formats.
 */
record Draft(ObjectNode row) {

    static Draft condition(String trueForBadRow) {
        return new Draft(
                Json.object().put("dq_rule_type", "Row_Level_DQ_Reject").put("dq_rule", trueForBadRow));
    }

    static Draft batch(String trueForBadBatch) {
        return new Draft(Json.object().put("dq_rule_type", "Batch_Check").put("dq_rule", trueForBadBatch));
    }

    static Draft builtIn(String type, ObjectNode parameters) {
        return new Draft(
                Json.object().put("dq_rule_type", type).set("rule_params", parameters.put("blank_is_null", false)));
    }

    static Draft notNull(String column) {
        return nameOf(column)
                .map(name -> builtIn("Not_Null", Json.object().set("columns", array(List.of(name)))))
                .orElseGet(() -> condition("(" + column + ") IS NULL"));
    }

    static Draft allowed(String column, List<String> values) {
        return listed("Allowed_Values", column, "NOT IN", values);
    }

    static Draft forbidden(String column, List<String> values) {
        return listed("Forbidden_Values", column, "IN", values);
    }

    private static Draft listed(String type, String column, String operator, List<String> values) {
        return nameOf(column)
                .map(name -> builtIn(type, Json.object().put("column", name).set("values", array(values))))
                .orElseGet(() -> condition("(" + column + ") " + operator + " " + literals(values)));
    }

    /** Fails every row of a repeated key, where a de-dupe rule would keep one. */
    static Draft repeated(TableName table, List<String> columns, boolean nullsEqual, Optional<String> where) {
        String key = String.join(", ", columns);
        // Within a jsonb value NULLs are equal, and the lookup can still be hashed.
        String compared = nullsEqual ? "jsonb_build_array(" + key + ")" : key;
        return condition("(%s) IN (\n  SELECT %s FROM %s%s\n  GROUP BY %s HAVING count(*) > 1)"
                .formatted(
                        compared,
                        compared,
                        table.sql(),
                        where.map(text -> " WHERE " + text).orElse(""),
                        key));
    }

    static String literals(List<String> values) {
        return values.stream().map(Quote::literal).collect(Collectors.joining(", ", "(", ")"));
    }

    static ArrayNode array(List<String> values) {
        ArrayNode array = Json.object().arrayNode();
        values.forEach(array::add);
        return array;
    }

    /** The catalogue's name, unless the SQL is more than a column. */
    static Optional<String> nameOf(String column) {
        SqlText text = parse(column);
        return text.size() == 1 && text.at(0).isName() ? Optional.of(text.at(0).name()) : Optional.empty();
    }

    /** Without its comments and last semicolon, so that more SQL can follow it. */
    static SqlText parse(String sql) {
        try {
            return SqlText.parse("it", sql);
        } catch (Mistake mistake) {
            throw new NotCarried("its SQL cannot be used (" + mistake.getMessage() + ")");
        }
    }

    boolean isBatch() {
        return row.path("dq_rule_type").asText().matches("Batch_Check|Row_Count");
    }

    void set(String column, String value) {
        row.put(column, value);
    }
}
