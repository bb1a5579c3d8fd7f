package sluice.engine.files;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The operators of a contract's check.
 *
 * @param conditions what must hold of a value called measured
 */
record OdcsLimits(List<String> conditions) {
    private static final Map<String, String> COMPARISONS = new TreeMap<>(Map.of(
            "mustBe", "=",
            "mustNotBe", "<>",
            "mustBeGreaterThan", ">",
            "mustBeGreaterOrEqualTo", ">=",
            "mustBeLessThan", "<",
            "mustBeLessOrEqualTo", "<="));

    static OdcsLimits take(Options options) {
        List<String> conditions = new ArrayList<>();
        COMPARISONS.forEach((key, operator) ->
                options.take(key).ifPresent(limit -> conditions.add("measured " + operator + " " + value(limit))));
        options.take("mustBeBetween").ifPresent(bounds -> conditions.add(between(bounds)));
        options.take("mustNotBeBetween").ifPresent(bounds -> conditions.add("NOT (" + between(bounds) + ")"));
        return new OdcsLimits(conditions);
    }

    /** Whether one bad row is already too many. */
    boolean allowNone(boolean percent) {
        return conditions.size() == 1 && conditions.get(0).matches(percent ? "measured <?= 0" : "measured (<?= 0|< 1)");
    }

    /** A query that gives NULL, or no row, has not shown that the limits hold. */
    Draft on(String query) {
        if (conditions.isEmpty()) {
            throw new NotCarried("it has no operator, such as mustBe");
        }
        return Draft.batch("SELECT (%s) IS NOT TRUE\nFROM (SELECT (%s)) AS result (measured)"
                .formatted(String.join(" AND ", conditions), query));
    }

    /** The standard defines it as greater than the one and less than the other. */
    private static String between(Item bounds) {
        if (bounds.list().size() != 2) {
            throw new NotCarried("a range needs two numbers");
        }
        return "measured > " + value(bounds.list().get(0)) + " AND measured < "
                + value(bounds.list().get(1));
    }

    private static String value(Item limit) {
        JsonNode value = limit.json();
        if (value.isBoolean()) {
            return value.asText();
        }
        try {
            return new BigDecimal(value.asText()).stripTrailingZeros().toPlainString();
        } catch (NumberFormatException e) {
            throw new NotCarried("the limit " + value + " is not a number");
        }
    }
}
