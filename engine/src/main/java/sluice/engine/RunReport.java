package sluice.engine;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import sluice.engine.load.Load;
import sluice.engine.verdict.Verdicts;
import sluice.metadata.RowCounts;
import sluice.metadata.RuleResult;
import sluice.sql.TableName;

/**
 * How a run ended.
 *
 * @param runId absent where no run was recorded, as for a job that does not exist
 * @param message why it was held or did not run. It holds no row values.
 * @param published what the run wrote, if it got that far
 * @param transientFault whether it failed in a way that may pass by itself
 * @param seal the hash of the chain at the run's seal
 * @param replay the replay that followed, for a job with replay_after_run
 */
public record RunReport(
        RunRequest request,
        @Nullable Long runId,
        Ending ending,
        @Nullable String message,
        @Nullable Published published,
        Duration took,
        boolean transientFault,
        @Nullable String seal,
        @Nullable RunReport replay) {

    /** In the order of their exit codes. */
    public enum Ending {
        PUBLISHED,
        HELD,
        MISTAKE,
        FAULT,
        ALREADY_RUNNING;

        public int exitCode() {
            return switch (this) {
                case PUBLISHED -> 0;
                case HELD -> 1;
                case MISTAKE -> 2;
                case FAULT -> 3;
                case ALREADY_RUNNING -> 4;
            };
        }

        public String status() {
            return this == MISTAKE || this == FAULT ? "failed" : name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The work of a published or held run.
     *
     * @param repeatOf the latest earlier run of the same batch
     * @param notices things that the DBA should know
     */
    public record Published(
            Verdicts verdicts,
            TableName dqStageTable,
            TableName rejectTable,
            Load.@Nullable Result loaded,
            @Nullable Long repeatOf,
            List<String> notices) {}

    public String job() {
        return request.job();
    }

    RunReport followedBy(RunReport itsReplay) {
        return new RunReport(request, runId, ending, message, published, took, transientFault, seal, itsReplay);
    }

    public int exitCode() {
        return Math.max(ending.exitCode(), replay == null ? 0 : replay.exitCode());
    }

    public RowCounts counts() {
        return published == null ? RowCounts.NONE : published.verdicts().counts();
    }

    public List<RuleResult> results() {
        return published == null ? List.of() : published.verdicts().results();
    }

    public List<String> notices() {
        return published == null ? List.of() : published.notices();
    }
}
