package sluice.metadata;

import static sluice.metadata.generated.tables.EtlDqRuleType.ETL_DQ_RULE_TYPE;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.JSONB;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import sluice.metadata.generated.tables.EtlDqRuleType;

/** Reads and installs dq.etl_dq_rule_type. A definition is a JSON object with a key per column. */
public record RuleTypeStore(DSLContext sql) {
    private static final EtlDqRuleType TYPE = ETL_DQ_RULE_TYPE;

    public Optional<JsonNode> find(String name) {
        return definitions(TYPE.DQ_RULE_TYPE.equalIgnoreCase(name)).stream().findFirst();
    }

    /** The types that DBAs have added. */
    public List<JsonNode> own() {
        return definitions(TYPE.IS_BUILT_IN.isFalse());
    }

    private List<JsonNode> definitions(Condition condition) {
        return sql.select(DSL.function("to_jsonb", JSONB.class, DSL.field(TYPE.getUnqualifiedName())))
                .from(TYPE)
                .where(condition)
                .orderBy(TYPE.DQ_RULE_TYPE)
                .fetch(row -> Json.objectOf(row.value1()));
    }

    public List<String> names() {
        return sql.select(TYPE.DQ_RULE_TYPE)
                .from(TYPE)
                .orderBy(TYPE.DQ_RULE_TYPE)
                .fetch(TYPE.DQ_RULE_TYPE);
    }

    /** Replaces the built-in types. Where a DBA's own type has the same name, theirs stays. */
    public void installBuiltIn(List<JsonNode> definitions) {
        sql.deleteFrom(TYPE).where(TYPE.IS_BUILT_IN).execute();
        for (JsonNode definition : definitions) {
            sql.insertInto(TYPE)
                    .set(TYPE.DQ_RULE_TYPE, text(definition, TYPE.DQ_RULE_TYPE))
                    .set(TYPE.KIND, text(definition, TYPE.KIND))
                    .set(TYPE.TEMPLATE, text(definition, TYPE.TEMPLATE))
                    .set(TYPE.PARAMETERS, Json.stored(definition.get("parameters")))
                    .set(TYPE.MESSAGE, text(definition, TYPE.MESSAGE))
                    .set(TYPE.DESCRIPTION, text(definition, TYPE.DESCRIPTION))
                    .set(TYPE.DIMENSION, text(definition, TYPE.DIMENSION))
                    .set(TYPE.EXAMPLES, Json.stored(definition.get("examples")))
                    .set(TYPE.IS_BUILT_IN, true)
                    .onConflictDoNothing()
                    .execute();
        }
    }

    private static @Nullable String text(JsonNode definition, Field<String> column) {
        return definition.path(column.getName()).textValue();
    }
}
