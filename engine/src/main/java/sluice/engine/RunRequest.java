package sluice.engine;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call to run a job.
 *
 * @param parameters values for {{name}} that override the stored ones
 * @param batchId tells apart two deliveries with the same content
 */
public record RunRequest(
        String job,
        Map<String, String> parameters,
        @Nullable String batchId) {

    public static RunRequest of(String job) {
        return new RunRequest(job, Map.of(), null);
    }
}
