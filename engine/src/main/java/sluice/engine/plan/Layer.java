package sluice.engine.plan;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a shaping rule does to a row. Its expressions see the row, under the stage's alias, as the rules before left it.
 *
 * @param joins LEFT JOINs that give at most one row each, and whose columns all start with dq_
 * @param columns the expression for each output column, which takes the place of a column of that name or is added
 * @param failsIf true for a row that breaks the rule
 * @param selects true for a row that the rule wants for a further table
 * @param shared costly expressions that never raise, worked out once each under a name that the others can use
 */
public record Layer(
        String joins,
        Map<String, String> columns,
        @Nullable String failsIf,
        @Nullable String selects,
        Map<String, String> shared) {
    public Layer(String joins, Map<String, String> columns, @Nullable String failsIf) {
        this(joins, columns, failsIf, null, Map.of());
    }

    public static Layer of(String column, String expression) {
        return new Layer("", Map.of(column, expression), null);
    }
}
