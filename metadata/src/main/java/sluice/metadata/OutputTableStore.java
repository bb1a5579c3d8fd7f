package sluice.metadata;

import static sluice.metadata.generated.tables.OutputTables.OUTPUT_TABLES;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Remembers which tables Sluice fills. It goes by the table, not its name, which someone else's table may take. */
public record OutputTableStore(DSLContext sql) {

    /** What an output table is for. */
    public enum Purpose implements Label {
        DQ_STAGE,
        REJECT,
        /** Filled by a rule. */
        FURTHER,
        /** A stage that the job fills itself. */
        STAGE
    }

    /** @param ownColumns the columns that Sluice added */
    public record Claim(Purpose purpose, String job, String stageTable, List<String> ownColumns) {}

    public Optional<Claim> find(long tableId) {
        return sql.select(
                        OUTPUT_TABLES.PURPOSE,
                        OUTPUT_TABLES.ETL_JOB_NAME,
                        OUTPUT_TABLES.STAGE_TABLE_NAME,
                        OUTPUT_TABLES.OWN_COLUMNS)
                .from(OUTPUT_TABLES)
                .where(tableColumn().eq(table(tableId)))
                .fetchOptional(row -> new Claim(
                        Label.parse(Purpose.class, row.value1()), row.value2(), row.value3(), List.of(row.value4())));
    }

    /** Also forgets the job's tables that have been dropped. */
    public void save(long tableId, Claim claim) {
        sql.deleteFrom(OUTPUT_TABLES)
                .where(tableColumn().eq(table(tableId)))
                .or(OUTPUT_TABLES
                        .ETL_JOB_NAME
                        .eq(claim.job())
                        .and("NOT EXISTS (SELECT FROM pg_class WHERE oid = {0})", tableColumn()))
                .execute();
        sql.insertInto(OUTPUT_TABLES)
                .set(Map.of(tableColumn(), table(tableId)))
                .set(OUTPUT_TABLES.PURPOSE, claim.purpose().label())
                .set(OUTPUT_TABLES.ETL_JOB_NAME, claim.job())
                .set(OUTPUT_TABLES.STAGE_TABLE_NAME, claim.stageTable())
                .set(OUTPUT_TABLES.OWN_COLUMNS, claim.ownColumns().toArray(String[]::new))
                .execute();
    }

    /** jOOQ has no type for regclass. */
    private static Field<Object> tableColumn() {
        return DSL.field(DSL.name("output_table"));
    }

    private static Field<Object> table(long tableId) {
        return DSL.field("{0}::oid::regclass", DSL.val(tableId));
    }
}
