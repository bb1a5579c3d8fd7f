package sluice.engine.knowledge;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import sluice.metadata.Json;

/**
 * What a domain makes of one value.
 *
 * @param parts the output: one text, or one for each part of a composite domain
 * @param matched whether it took the fuzzy index, and so is worth caching
 */
record Verdict(
        Status status,
        List<@Nullable String> parts,
        @Nullable String suggested,
        @Nullable Double confidence,
        String reason,
        boolean matched) {
    /** From best to worst. */
    enum Status {
        CORRECT,
        CORRECTED,
        NEW,
        SUGGESTED,
        INVALID;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Verdict of(Status status, String output, String reason) {
        return new Verdict(status, List.of(output), null, status == Status.CORRECTED ? 1.0 : null, reason, false);
    }

    String output() {
        return Domain.join(parts);
    }

    ObjectNode json() {
        ObjectNode json = Json.object()
                .put("status", status.label())
                .put("output", output())
                .put("suggested", suggested)
                .put("confidence", confidence)
                .put("reason", reason);
        parts.forEach(json.putArray("parts")::add);
        return json;
    }
}
