package sluice.engine.suggest;

import sluice.metadata.Rule;
import sluice.sql.Quote;

/**
 * A proposed rule.
 *
 * @param rowsFailed the rows that break it now, as a run counts them
 */
public record Suggestion(Rule rule, String evidence, long rowsFailed) {

    /** Leaves a rule of the same ID as it is. */
    public String insert() {
        return """
                INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, severity, rule_params)
                VALUES (%s, %s, '%s', '%s',
                        %s) ON CONFLICT DO NOTHING;""".formatted(
                        Quote.literal(rule.id()),
                        Quote.literal(rule.stageTable()),
                        rule.type(),
                        rule.rejects() ? "reject" : "warn",
                        Quote.literal(rule.parameters().toString()));
    }
}
