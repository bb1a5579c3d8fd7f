package sluice.metadata;

import static sluice.metadata.generated.tables.ApprovedRules.APPROVED_RULES;
import static sluice.metadata.generated.tables.EtlDqMaster.ETL_DQ_MASTER;
import static sluice.metadata.generated.tables.EtlRtDailyJobs.ETL_RT_DAILY_JOBS;
import static sluice.metadata.generated.tables.RuleHistory.RULE_HISTORY;

import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import sluice.metadata.generated.tables.records.EtlDqMasterRecord;

/**
 * Reads dq.etl_dq_master.
 *
 * @param inForce whether to leave out changes that await approval
 */
public record RuleStore(DSLContext sql, boolean inForce) {
    private static final Field<String> STAGE = DSL.field(DSL.name("rule", "stage_table_name"), String.class);

    /** The rules as their authors last wrote them, approved or not. */
    public RuleStore asWritten() {
        return new RuleStore(sql, false);
    }

    /** The active rules whose stage_table_name means the same as one of these names, in byte order of their IDs. */
    public List<Rule> activeOn(List<String> tableNames) {
        return active(parsed(STAGE)
                .in(tableNames.stream().map(name -> parsed(DSL.val(name))).toList()));
    }

    /** The active rules whose table no job names in the same words. */
    public List<Rule> activeWithoutJob() {
        return active(DSL.notExists(DSL.selectOne()
                .from(ETL_RT_DAILY_JOBS)
                .where(parsed(ETL_RT_DAILY_JOBS.STAGE_TABLE_NAME).eq(parsed(STAGE)))));
    }

    /** One statement reads a rule and its version, so an edit cannot come between them. */
    private List<Rule> active(Condition condition) {
        Field<Integer> version = DSL.field(DSL.select(DSL.coalesce(DSL.max(RULE_HISTORY.RULE_VERSION), 0))
                        .from(RULE_HISTORY)
                        .where(RULE_HISTORY.DQ_RULE_ID.eq(ETL_DQ_MASTER.DQ_RULE_ID)))
                .as("rule_version");
        Condition approvedOnly = inForce ? DSL.condition("dq.four_eyes_is_on()") : DSL.falseCondition();
        return sql.selectFrom(DSL.select(ETL_DQ_MASTER.fields())
                        .select(version)
                        .from(ETL_DQ_MASTER)
                        .where(ETL_DQ_MASTER.IS_ACTIVE)
                        .and(approvedOnly.not())
                        .unionAll(DSL.select(APPROVED_RULES.fields(ETL_DQ_MASTER.fields()))
                                .select(APPROVED_RULES.RULE_VERSION)
                                .from(APPROVED_RULES)
                                .where(APPROVED_RULES.IS_ACTIVE)
                                .and(approvedOnly))
                        .asTable("rule"))
                .where(condition)
                .orderBy(DSL.field("dq_rule_id").collate(DSL.name("C")))
                .fetch(row -> rule(row.into(ETL_DQ_MASTER), row.get(version)));
    }

    private static Field<Object> parsed(Field<String> tableName) {
        return DSL.function("parse_ident", Object.class, tableName);
    }

    private static Rule rule(EtlDqMasterRecord row, int version) {
        return new Rule(
                row.getDqRuleId(),
                version,
                row.getStageTableName(),
                row.getDqRuleType(),
                row.getDqRule(),
                Json.objectOf(row.getRuleParams()),
                Label.parse(Severity.class, row.getSeverity()),
                row.getDescription(),
                Threshold.parse(row.getWarnThreshold()),
                Threshold.parse(row.getHoldThreshold()),
                row.getDimension(),
                Json.objectOf(row.getExamples()));
    }
}
