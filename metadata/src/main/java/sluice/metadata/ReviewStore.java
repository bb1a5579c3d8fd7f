package sluice.metadata;

import static sluice.metadata.generated.tables.PendingRules.PENDING_RULES;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.DSLContext;

/** The changes of rules that await a second person. */
public record ReviewStore(DSLContext sql) {

    /**
     * A row of dq.pending_rules.
     *
     * @param approved empty for a new rule
     * @param proposed empty for a deleted one
     */
    public record Pending(String ruleId, int version, List<String> authors, JsonNode approved, JsonNode proposed) {
        public List<String> stageTables() {
            return Stream.of(approved, proposed)
                    .filter(rule -> !rule.isEmpty())
                    .map(rule -> rule.path("stage_table_name").asText())
                    .toList();
        }
    }

    public List<Pending> pending() {
        return sql.selectFrom(PENDING_RULES)
                .orderBy(PENDING_RULES.DQ_RULE_ID)
                .fetch(row -> new Pending(
                        row.getDqRuleId(),
                        row.getRuleVersion(),
                        List.of(row.getAuthors()),
                        Json.objectOf(row.getApproved()),
                        Json.objectOf(row.getProposed())));
    }
}
