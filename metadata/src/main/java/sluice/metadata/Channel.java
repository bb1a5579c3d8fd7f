package sluice.metadata;

import org.jspecify.annotations.Nullable;

/** A row of dq.etl_dq_alert. Exactly one of the target and its variable is set. */
public record Channel(
        long id,
        String name,
        Kind kind,
        @Nullable String target,
        @Nullable String targetVariable,
        @Nullable String secretVariable,
        @Nullable Smtp smtp,
        @Nullable String datasetNamespace) {

    /** The values of dq.etl_dq_alert.kind. */
    public enum Kind implements Label {
        WEBHOOK,
        SLACK,
        EMAIL,
        OPENLINEAGE
    }

    /** How an e-mail channel reaches its server. */
    public record Smtp(
            String from,
            String host,
            int port,
            @Nullable String user,
            @Nullable String security) {}

    /** The target may be a secret. */
    @Override
    public String toString() {
        return name;
    }
}
