package sluice.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * The content of a stage table at the time of a run.
 *
 * @param id the caller's name for the delivery, which tells apart two with the same content
 * @param digest the same for the same rows in any order
 * @param columns each column's name and type
 */
public record Batch(@Nullable String id, String digest, JsonNode columns) {}
