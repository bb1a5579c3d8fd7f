package sluice.engine.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Stage;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Table;

/** The return_columns of a lookup, exact or fuzzy. */
public final class ReturnedColumns {
    private ReturnedColumns() {}

    /** Each output column with the reference's that fills it. */
    public static Map<String, Column> of(Procedure.Context context) {
        Stage stage = context.stage();
        Table reference = context.arguments().tables().iterator().next();
        JsonNode given = context.arguments().get("return_columns").orElseThrow();
        JsonNode names =
                given.isTextual() ? JsonNodeFactory.instance.arrayNode().add(given) : given;
        if (names.isEmpty() || !names.valueStream().allMatch(JsonNode::isTextual)) {
            throw new Mistake(
                    "Parameter return_columns must be a list of reference columns, or an object such as {\"new_name\": \"ref_column\"}.");
        }
        Map<String, Column> columns = new LinkedHashMap<>();
        BiConsumer<String, JsonNode> add =
                (name, column) -> columns.put(stage.outputName(name), reference.column(column.asText()));
        if (names.isObject()) {
            names.forEachEntry(add);
        } else {
            names.forEach(column -> add.accept(reference.column(column.asText()).name(), column));
        }
        columns.forEach((name, returned) -> stage.table()
                .find(name)
                .filter(own -> !own.isText()
                        && !own.baseType().equals(returned.baseType())
                        && !(own.isNumber() && returned.isNumber()))
                .ifPresent(own -> {
                    throw refusal(name, "of another type", returned);
                }));
        return columns;
    }

    public static Mistake refusal(String output, String why, Column returned) {
        return new Mistake(
                "return_columns would overwrite %1$s, which is %2$s. Give it another name, as in {\"ref_%1$s\": \"%3$s\"}."
                        .formatted(output, why, returned.name()));
    }

    /** An output's expression. Where the stage has a column of that name, a row with no match keeps its own value. */
    public static String orOwn(Stage stage, String output, String returned, String unmatched) {
        return stage.table()
                .find(output)
                .map(own -> "CASE WHEN %s THEN %s ELSE %s END"
                        .formatted(
                                unmatched,
                                stage.cell(own).sql(),
                                own.isText()
                                        ? returned + "::text COLLATE "
                                                + Objects.requireNonNullElse(own.collation(), "\"default\"")
                                        : returned))
                .orElse(returned);
    }
}
