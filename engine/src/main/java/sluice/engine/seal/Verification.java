package sluice.engine.seal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What verify found.
 *
 * @param problems the first ones, of problemCount
 * @param unreadable reject tables that the caller may not read in full, and that were therefore not verified
 * @param unsealedRuns runs that are older than the chain
 * @param head the hash at the end of the chain
 */
public record Verification(
        List<Problem> problems,
        long problemCount,
        List<String> tables,
        List<String> unreadable,
        long sealedRuns,
        long unsealedRuns,
        String head) {

    /** Something that is not as it was sealed. It names a row by its ID and holds no row values. */
    public record Problem(String place, @Nullable Long runId, String item, String problem) {

        public String describe() {
            return place + (runId == null ? "" : ", run " + runId) + (item.isEmpty() ? "" : ", " + item) + ": "
                    + problem;
        }
    }

    public boolean verified() {
        return problemCount == 0 && unreadable.isEmpty();
    }
}
