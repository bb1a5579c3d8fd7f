package sluice.engine.verdict;

import java.util.List;
import sluice.metadata.RowCounts;
import sluice.metadata.RuleResult;

/**
 * The outcome of applying a plan. Each row's own verdict stays in the database, in {@link Scope#VERDICTS}.
 *
 * @param holds the reasons not to publish, if any
 */
public record Verdicts(RowCounts counts, List<RuleResult> results, List<String> holds) {

    public boolean held() {
        return !holds.isEmpty();
    }

    /** Each reason is a sentence with its counts, so one that has become worse is not among those waived. */
    Verdicts waiving(String sentences) {
        return new Verdicts(
                counts,
                results,
                holds.stream()
                        .filter(hold -> !(" " + sentences).contains(" " + hold))
                        .toList());
    }
}
