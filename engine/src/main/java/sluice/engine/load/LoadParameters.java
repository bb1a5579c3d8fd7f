package sluice.engine.load;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import sluice.metadata.Label;
import sluice.sql.Mistake;
import sluice.sql.Placeholders;
import sluice.sql.Spelling;
import sluice.sql.SqlText;
import sluice.sql.TableName;

/** A job's load_params, known to have no stray key and no value of the wrong shape. */
record LoadParameters(JsonNode json) {
    private static final List<String> COMMON = List.of("table", "mode", "keys", "columns", "before", "after");
    private static final List<String> SCD2 =
            List.of("changing", "historical", "fixed", "valid_from", "valid_to", "is_current");
    private static final String[] TRANSACTION_CONTROL = {
        "abort", "begin", "commit", "end", "prepare", "release", "rollback", "savepoint", "start"
    };

    /** How rows reach the warehouse. */
    enum Mode implements Label {
        APPEND,
        REPLACE,
        UPSERT,
        SCD2
    }

    LoadParameters {
        List<String> known = Stream.concat(COMMON.stream(), modeOf(json) == Mode.SCD2 ? SCD2.stream() : Stream.empty())
                .toList();
        json.fieldNames().forEachRemaining(name -> {
            if (!known.contains(name)) {
                throw new Mistake("Mode %s takes no %s.%s"
                        .formatted(modeOf(json).label(), name, Spelling.didYouMean(name, known)));
            }
        });
    }

    private static Mode modeOf(JsonNode json) {
        String mode = json.path("mode").asText("append");
        return Stream.of(Mode.values())
                .filter(known -> known.label().equalsIgnoreCase(mode))
                .findFirst()
                .orElseThrow(() -> new Mistake("mode must be append, replace, upsert or scd2, not " + mode + "."));
    }

    Mode mode() {
        return modeOf(json);
    }

    TableName table() {
        return TableName.parse(json.path("table").asText());
    }

    /** One text stands for a list of one. */
    List<String> list(String key) {
        JsonNode value = json.path(key);
        List<JsonNode> items =
                value.isArray() ? value.valueStream().toList() : json.hasNonNull(key) ? List.of(value) : List.of();
        if (!items.stream().allMatch(JsonNode::isTextual)) {
            throw new Mistake(key + " must be text, or a list of texts.");
        }
        return items.stream().map(JsonNode::asText).toList();
    }

    /** The statements of before or after. None may end the run's transaction. */
    List<SqlText> statements(String key, Placeholders placeholders) {
        List<SqlText> statements = list(key).stream()
                .flatMap(text -> SqlText.statements(key, text).stream())
                .map(placeholders::fill)
                .toList();
        statements.stream()
                .filter(statement -> statement.startsWith(TRANSACTION_CONTROL))
                .findFirst()
                .ifPresent(statement -> {
                    throw new Mistake(
                            key + " runs inside the run's transaction, and cannot control it.",
                            statement.at(0).place());
                });
        return statements;
    }
}
