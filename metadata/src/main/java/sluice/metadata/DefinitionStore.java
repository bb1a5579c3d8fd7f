package sluice.metadata;

import static sluice.metadata.generated.tables.EtlDqRuleType.ETL_DQ_RULE_TYPE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.JSONB;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads and writes whole rows as JSON objects. Columns come from the catalogue, so a new one needs no code here. */
public record DefinitionStore(DSLContext sql) {

    /** A column that people set, as opposed to one that runs or init write. */
    public record Column(String name, boolean text, boolean required, JsonNode byDefault) {}

    public List<Column> columns(Definitions kind) {
        return sql.fetch("""
                SELECT attname::text, atttypid = 'text'::regtype, attnotnull AND NOT atthasdef,
                       '(' || pg_get_expr(adbin, adrelid) || ')::' || format_type(atttypid, atttypmod)
                FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
                WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
                  AND attname !~ '^last_|^is_built_in$'
                ORDER BY attnum""", sql.render(kind.table()))
                .map(row -> new Column(
                        row.get(0, String.class),
                        row.get(1, Boolean.class),
                        row.get(2, Boolean.class),
                        valueOf(row.get(3, String.class))));
    }

    /** In byte order of their keys. Built-in rule types are left out. */
    public List<JsonNode> all(Definitions kind) {
        return sql.select(DSL.field("to_jsonb({0})", JSONB.class, kind.table().getUnqualifiedName()))
                .from(kind.table())
                .where(kind == Definitions.RULE_TYPES ? DSL.not(ETL_DQ_RULE_TYPE.IS_BUILT_IN) : DSL.noCondition())
                .orderBy(key(kind).collate(DSL.name("C")))
                .fetch(row -> Json.objectOf(row.value1()));
    }

    /** The row as it would read back once stored, where 24 hours and 24:00:00 are one value. */
    public JsonNode asStored(Definitions kind, JsonNode row) {
        return json("{0}", typed(kind, row));
    }

    public void insert(Definitions kind, JsonNode row) {
        sql.execute("INSERT INTO {0} ({1}) SELECT {1} FROM {2}", kind.table(), names(row), typed(kind, row));
    }

    /** Sets only the columns that the object has. */
    public void update(Definitions kind, String name, JsonNode row) {
        sql.execute(
                "UPDATE {0} SET ({1}) = (SELECT {1} FROM {2}) WHERE {3}",
                kind.table(), names(row), typed(kind, row), key(kind).eq(name));
    }

    public void delete(Definitions kind, String name) {
        sql.deleteFrom(kind.table()).where(key(kind).eq(name)).execute();
    }

    /** Keeps other editors out until the transaction ends. Runs only read this table, so they go on. */
    public void lockRules() {
        sql.execute("LOCK TABLE {0} IN SHARE ROW EXCLUSIVE MODE", Definitions.RULES.table());
    }

    private JsonNode valueOf(@Nullable String expression) {
        return expression == null ? NullNode.getInstance() : json(expression);
    }

    private JsonNode json(String expression, QueryPart... parts) {
        JSONB value = sql.fetchValue(DSL.field("to_jsonb(" + expression + ")", JSONB.class, parts));
        return value == null ? NullNode.getInstance() : Json.parse(value.data());
    }

    private static QueryPart typed(Definitions kind, JsonNode row) {
        return DSL.sql("jsonb_populate_record(NULL::{0}, {1}::jsonb)", kind.table(), DSL.val(row.toString()));
    }

    private static QueryPart names(JsonNode row) {
        return DSL.list(
                row.propertyStream().map(entry -> DSL.name(entry.getKey())).toList());
    }

    private static Field<String> key(Definitions kind) {
        return DSL.field(DSL.name(kind.key()), String.class);
    }
}
