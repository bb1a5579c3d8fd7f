package sluice.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one rule found in one run.
 *
 * @param rowsErrored the part of the failed rows on which the rule raised
 * @param observed what a batch rule measured
 * @param columns the stage columns that the rule reads
 */
public record RuleResult(
        Rule rule,
        Outcome outcome,
        long rowsFailed,
        long rowsErrored,
        String message,
        @Nullable JsonNode observed,
        @Nullable String dimension,
        String sql,
        List<String> columns) {

    /** Why the rule warned or held the run. */
    public String alarm() {
        Threshold passed = outcome == Outcome.HELD ? rule.holdThreshold() : rule.warnThreshold();
        return passed == null || rowsFailed == 0
                ? "Rule %s failed: %s.".formatted(rule.id(), message)
                : "%d rows broke rule %s, past its threshold of %s.".formatted(rowsFailed, rule.id(), passed);
    }

    /** The values of dq.rule_results.outcome. */
    public enum Outcome implements Label {
        PASSED,
        FAILED,
        WARNED,
        HELD,
        NOT_ENOUGH_HISTORY
    }

    /** For a replay, which is never held. */
    public RuleResult withoutThresholds() {
        return new RuleResult(
                rule,
                rowsFailed == 0 ? Outcome.PASSED : Outcome.FAILED,
                rowsFailed,
                rowsErrored,
                message,
                observed,
                dimension,
                sql,
                columns);
    }
}
