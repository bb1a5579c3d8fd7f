package sluice.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** A row of dq.etl_dq_master, at one of its versions. */
public record Rule(
        String id,
        int version,
        String stageTable,
        String type,
        @Nullable String text,
        JsonNode parameters,
        Severity severity,
        @Nullable String description,
        @Nullable Threshold warnThreshold,
        @Nullable Threshold holdThreshold,
        @Nullable String dimension,
        JsonNode examples) {

    /** A rule that is in no table, to try out or to test. */
    public static Rule unsaved(String id, String stageTable, String type, @Nullable String text, JsonNode parameters) {
        return new Rule(
                id, 0, stageTable, type, text, parameters, Severity.REJECT, null, null, null, null, Json.object());
    }

    public boolean rejects() {
        return severity == Severity.REJECT;
    }
}
