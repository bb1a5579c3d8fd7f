package sluice.engine;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call to run a job.
 *
 * @param parameters values for {{name}} that override the stored ones
 * @param batchId tells apart two deliveries with the same content
 * @param requestId the row of dq.run_requests that the run answers, if the scheduler started it
 */
public record RunRequest(
        String job,
        Map<String, String> parameters,
        @Nullable String batchId,
        @Nullable Long requestId,
        Task task) {
    public RunRequest(String job, Map<String, String> parameters, @Nullable String batchId, @Nullable Long requestId) {
        this(job, parameters, batchId, requestId, new Task.Stage());
    }

    public RunRequest(String job, Map<String, String> parameters, @Nullable String batchId) {
        this(job, parameters, batchId, null);
    }

    public static RunRequest of(String job) {
        return new RunRequest(job, Map.of(), null);
    }

    public static RunRequest replay(String job, Map<String, String> parameters, boolean dryRun) {
        return new RunRequest(job, parameters, null, null, new Task.Replay(dryRun));
    }
}
