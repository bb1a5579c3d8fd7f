package sluice.matching;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why two rows match, or do not.
 *
 * @param similarity 0 to 1; 1 only if the rows are equal once normalised, or within a policy's tolerances
 * @param rule the name of the policy's rule that held, if one did
 * @param columns one for each column, in order
 */
public record Explanation(double similarity, @Nullable String rule, List<Column> columns) {
    /**
     * @param missing a side is empty or a placeholder, so the similarity and the contribution are 0
     * @param contribution under a policy, the column's part of the score; otherwise bits of evidence for the match
     *     (positive) or against it (negative)
     */
    public record Column(boolean missing, double similarity, double contribution) {}
}
