package sluice.metadata;

import static sluice.metadata.generated.tables.EtlDqMaster.ETL_DQ_MASTER;
import static sluice.metadata.generated.tables.EtlDqRuleType.ETL_DQ_RULE_TYPE;
import static sluice.metadata.generated.tables.EtlRtDailyJobs.ETL_RT_DAILY_JOBS;

import org.jooq.Table;

/** The tables that people write, each before those that refer to it. */
public enum Definitions implements Label {
    RULE_TYPES("rule type", "dq_rule_type"),
    JOBS("job", "etl_job_name"),
    RULES("rule", "dq_rule_id");

    private final String noun;
    private final String key;

    Definitions(String noun, String key) {
        this.noun = noun;
        this.key = key;
    }

    public String noun() {
        return noun;
    }

    /** The column that identifies a row. */
    public String key() {
        return key;
    }

    Table<?> table() {
        return switch (this) {
            case RULE_TYPES -> ETL_DQ_RULE_TYPE;
            case JOBS -> ETL_RT_DAILY_JOBS;
            case RULES -> ETL_DQ_MASTER;
        };
    }
}
