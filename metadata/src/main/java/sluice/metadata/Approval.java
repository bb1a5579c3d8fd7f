package sluice.metadata;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Someone's leave to publish the batch of a held run.
 *
 * @param holds why the run was held. Only these reasons are waived.
 */
public record Approval(long runId, @Nullable String batchId, String digest, String holds, String approver) {
    public boolean isOf(Batch batch) {
        return digest.equals(batch.digest()) && Objects.equals(batchId, batch.id());
    }
}
