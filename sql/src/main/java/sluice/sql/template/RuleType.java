package sluice.sql.template;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row of dq.etl_dq_rule_type.
 *
 * @param template absent where the rule's own dq_rule is the SQL
 */
public record RuleType(
        String name,
        Kind kind,
        @Nullable String template,
        List<Parameter> parameters,
        String message,
        @Nullable String dimension,
        JsonNode examples,
        boolean builtIn) {

    /** What the type's SQL is. */
    public enum Kind {
        /** A condition that is true for a bad row. */
        ROW,
        /** A query that gives the bad rows. */
        SET,
        /** A query that gives true for a bad batch. */
        BATCH,
        DE_DUPE,
        /** A de-dupe that goes by likeness. */
        MATCH,
        /** Works out output values, before any check. */
        SHAPE,
        /** A condition worked out from another table's definition. */
        FIT
    }

    public static RuleType of(JsonNode definition) {
        String name = definition.path("dq_rule_type").asText();
        return new RuleType(
                name,
                Kind.valueOf(definition.path("kind").asText().toUpperCase(Locale.ROOT)),
                definition.path("template").textValue(),
                definition
                        .path("parameters")
                        .propertyStream()
                        .map(entry -> Parameter.of(entry.getKey(), entry.getValue()))
                        .toList(),
                Objects.requireNonNullElse(definition.path("message").textValue(), "breaks a " + name + " rule"),
                definition.path("dimension").textValue(),
                definition.path("examples"),
                definition.path("is_built_in").asBoolean());
    }
}
