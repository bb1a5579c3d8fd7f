package sluice.engine.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call to try a job's rules.
 *
 * @param ruleIds the saved rules to show; with none, and no draft, all of them
 * @param draft a rule that is not saved
 * @param sampleRows how many failing rows to show for each rule
 */
public record TrialRequest(
        String job,
        Map<String, String> parameters,
        List<String> ruleIds,
        @Nullable Draft draft,
        @Nullable Sample sample,
        int sampleRows) {

    /** A rule as it would be saved. */
    public record Draft(String type, @Nullable String text, JsonNode parameters) {}

    /** About so many rows, or such a share of them. The same seed picks the same rows of the same table. */
    public record Sample(double size, boolean percent, int seed) {
        double percentOf(long rows) {
            return Math.min(100, percent ? size : 100 * size / Math.max(rows, 1));
        }
    }
}
