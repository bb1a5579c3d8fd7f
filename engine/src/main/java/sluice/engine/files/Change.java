package sluice.engine.files;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import sluice.metadata.Definitions;
import sluice.metadata.Json;

/**
 * What applying files does to one row.
 *
 * @param before the columns that go or change, as they were
 * @param after the columns that come or change, as they will be
 */
public record Change(Action action, Definitions kind, String name, JsonNode before, JsonNode after) {

    public enum Action {
        ADD,
        CHANGE,
        DELETE
    }

    public String diff() {
        String heading = switch (action) {
            case ADD -> "+ ";
            case CHANGE -> "~ ";
            case DELETE -> "- ";
        };
        StringBuilder diff = new StringBuilder(heading + kind.noun() + " " + name + "\n");
        (action == Action.DELETE ? before : after).fieldNames().forEachRemaining(column -> {
            if (!column.equals(kind.key())) {
                diff.append(lines("-", column, before)).append(lines("+", column, after));
            }
        });
        return diff.toString();
    }

    private static String lines(String sign, String column, JsonNode row) {
        return row.has(column)
                ? YamlWriter.write(Json.object().set(column, row.get(column)))
                        .lines()
                        .map(line -> sign + "     " + line + "\n")
                        .collect(joining())
                : "";
    }
}
