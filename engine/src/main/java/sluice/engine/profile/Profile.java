package sluice.engine.profile;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import sluice.metadata.Json;
import sluice.sql.TableName;

/** The figures of a table, from one snapshot. */
public record Profile(TableName table, long rows, List<ColumnProfile> columns) {
    public ObjectNode json() {
        ObjectNode json = Json.object().put("table", table.toString()).put("rows", rows);
        ArrayNode figures = json.putArray("columns");
        columns.forEach(column -> figures.add(column.json()));
        return json;
    }
}
