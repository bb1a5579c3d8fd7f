package sluice.engine.shape;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Stage;
import sluice.metadata.Json;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Table;

/** The return_columns of a lookup. */
public final class ReturnedColumns {
    private ReturnedColumns() {}

    /** Each output column with the reference's that fills it. Only the object form may write over one of the stage's. */
    public static Map<String, Column> of(Procedure.Context context, Table reference) {
        Map<String, Column> columns = new LinkedHashMap<>();
        Stage stage = context.stage();
        JsonNode given = context.arguments().get("return_columns").orElseGet(Json::object);
        given.properties()
                .forEach(pair -> columns.put(
                        stage.outputName(pair.getKey()),
                        reference.column(pair.getValue().asText())));
        (given.isObject() ? Stream.<JsonNode>empty() : given.isArray() ? given.valueStream() : Stream.of(given))
                .map(name -> reference.column(name.asText()))
                .forEach(column -> {
                    if (stage.table().find(stage.outputName(column.name())).isPresent()) {
                        throw new Mistake(
                                "%s already has a column %s. To replace it or choose another name, write return_columns as {\"output\": \"%2$s\"}."
                                        .formatted(stage.name(), column.name()));
                    }
                    columns.put(column.name(), column);
                });
        return columns;
    }
}
