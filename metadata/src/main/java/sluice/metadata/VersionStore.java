package sluice.metadata;

import static sluice.metadata.generated.tables.SchemaVersion.SCHEMA_VERSION;

import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** The version of schema dq. Reading it spares every command but init the second that Liquibase takes to start. */
public record VersionStore(DSLContext sql) {

    /** Zero where Sluice has not been installed. */
    public int installed() {
        boolean exists = sql.fetchValue(DSL.field("to_regclass('dq.schema_version') IS NOT NULL", Boolean.class));
        return exists
                ? sql.fetchOptional(SCHEMA_VERSION).map(row -> row.getVersion()).orElse(0)
                : 0;
    }

    public void set(int version) {
        sql.deleteFrom(SCHEMA_VERSION).execute();
        sql.insertInto(SCHEMA_VERSION).set(SCHEMA_VERSION.VERSION, version).execute();
    }
}
