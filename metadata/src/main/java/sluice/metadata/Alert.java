package sluice.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.UUID;

/**
 * A row of the outbox that a sender has taken.
 *
 * @param id what the receiver sees, the same on every attempt
 * @param attempt 1 the first time
 */
public record Alert(long outboxId, UUID id, Event event, String job, JsonNode facts, Instant time, int attempt) {

    /** The values of dq.alert_outbox.event. Only lineage channels get the last two. */
    public enum Event implements Label {
        HELD,
        FAILED,
        OVERDUE,
        RECOVERED,
        STARTED,
        PUBLISHED
    }
}
