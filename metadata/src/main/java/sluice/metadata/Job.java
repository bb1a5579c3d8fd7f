package sluice.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of dq.etl_rt_daily_jobs, at one of its versions. Table names are as the DBA wrote them.
 *
 * @param sensitiveColumns those that any job on its stage marks
 */
public record Job(
        String name,
        String stageTable,
        String group,
        boolean active,
        @Nullable String dqStageTable,
        @Nullable String rejectTable,
        JsonNode parameters,
        @Nullable BigDecimal maxRejectPercent,
        boolean allowEmpty,
        boolean flagStage,
        String timeZone,
        List<String> dependsOn,
        JsonNode load,
        @Nullable String cron,
        @Nullable Duration timeout,
        boolean replayAfterRun,
        int version,
        List<String> sensitiveColumns,
        @Nullable String stageQuery,
        @Nullable String sourceFile,
        JsonNode sourceOptions) {

    /** Whether a run fills the stage itself, from a query or from files. */
    public boolean fillsStage() {
        return stageQuery != null || sourceFile != null;
    }

    /** A job that is in no table, for trying a rule on. */
    public static Job unsaved(String name, String stageTable) {
        return new Job(
                name,
                stageTable,
                "",
                true,
                null,
                null,
                Json.object(),
                null,
                true,
                false,
                "UTC",
                List.of(),
                Json.object(),
                null,
                null,
                false,
                0,
                List.of(),
                null,
                null,
                Json.object());
    }
}
