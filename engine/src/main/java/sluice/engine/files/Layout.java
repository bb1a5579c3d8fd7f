package sluice.engine.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Collection;
import java.util.List;
import sluice.engine.db.Session;
import sluice.metadata.DefinitionStore.Column;
import sluice.metadata.Definitions;
import sluice.metadata.Json;
import sluice.sql.Spelling;

/** How one table's rows stand in a file: a key per column, in the table's order, with defaults left out. */
record Layout(Definitions kind, List<Column> columns) {

    static Layout of(Session session, Definitions kind) {
        // Under another style, the text of an interval can mean something else on the next server.
        session.set("intervalstyle", "postgres");
        return new Layout(kind, session.metadata().definitions().columns(kind));
    }

    String name(JsonNode row) {
        return row.path(kind.key()).asText();
    }

    ObjectNode withoutDefaults(JsonNode row) {
        ObjectNode entry = Json.object();
        columns.stream()
                .filter(column -> differ(row.path(column.name()), column.byDefault()))
                .forEach(column -> entry.set(column.name(), row.path(column.name())));
        return entry;
    }

    ObjectNode withDefaults(Item entry) {
        requireKnownKeys(entry, columns.stream().map(Column::name).toList(), "A " + kind.noun());
        ObjectNode row = Json.object();
        for (Column column : columns) {
            Item value = column.required()
                    ? entry.get(column.name())
                    : entry.entries().get(column.name());
            if (value == null) {
                row.set(column.name(), column.byDefault());
            } else {
                row.set(column.name(), column.text() && !value.isNull() ? new TextNode(value.text()) : value.json());
            }
        }
        return row;
    }

    /** By their text, since JSON's own equality takes 1.0 for 1.00. */
    static boolean differ(JsonNode one, JsonNode other) {
        return !one.toString().equals(other.toString());
    }

    static void requireKnownKeys(Item entry, Collection<String> known, String subject) {
        for (String key : entry.entries().keySet()) {
            if (!known.contains(key)) {
                String guess = Spelling.didYouMean(key, known);
                throw entry.key(key)
                        .mistake(subject + " has no key " + key + "."
                                + (guess.isEmpty() ? " It takes " + String.join(", ", known) + "." : guess));
            }
        }
    }
}
