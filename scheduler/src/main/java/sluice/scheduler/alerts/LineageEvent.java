package sluice.scheduler.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.UUID;
import sluice.metadata.Alert;
import sluice.metadata.Json;

/** A run's start or end as an OpenLineage run event. */
record LineageEvent(Alert alert, Datasets datasets) {
    private static final String PRODUCER = "urn:sluice";
    private static final String SPEC = "https://openlineage.io/spec/";

    ObjectNode json() {
        JsonNode facts = alert.facts();
        ObjectNode event = Json.object()
                .put("eventType", type())
                .put("eventTime", alert.time().toString())
                .put("producer", PRODUCER)
                .put("schemaURL", SPEC + "2-0-2/OpenLineage.json#/$defs/RunEvent");
        event.putObject("job").put("namespace", "sluice").put("name", alert.job());
        ObjectNode run = event.putObject("run").put("runId", runId().toString());
        if (facts.hasNonNull("message")) {
            facet(run.putObject("facets"), "errorMessage", "ErrorMessageRunFacet")
                    .put("message", facts.path("message").asText())
                    .put("programmingLanguage", "SQL");
        }
        ObjectNode stage = dataset(event.putArray("inputs"), facts.path("stage_table"));
        ArrayNode outputs = event.putArray("outputs");
        if (facts.hasNonNull("rows_read")) {
            quality(stage.putObject("inputFacets"));
            output(outputs, facts.at("/output_tables/reject"), "rows_rejected");
        }
        if (alert.event() == Alert.Event.PUBLISHED) {
            output(outputs, facts.at("/output_tables/dq_stage"), "rows_passed");
            output(outputs, facts.path("load_table"), "rows_loaded");
        }
        return event;
    }

    /** A held run counts as failed, since what depends on it has no new data. */
    private String type() {
        return switch (alert.event()) {
            case STARTED -> "START";
            case PUBLISHED, RECOVERED -> "COMPLETE";
            case HELD, FAILED, OVERDUE -> "FAIL";
        };
    }

    /** The same at the start and the end. The time tells apart two databases' runs with one number. */
    private UUID runId() {
        String run =
                alert.job() + alert.facts().path("started_at") + alert.facts().path("run_id");
        return UUID.nameUUIDFromBytes(run.getBytes(UTF_8));
    }

    private void quality(ObjectNode facets) {
        // The schema requires columnMetrics. It stays empty, since a column's least and greatest are row values.
        facet(facets, "dataQualityMetrics", "DataQualityMetricsInputDatasetFacet")
                .put("rowCount", alert.facts().path("rows_read").asLong())
                .putObject("columnMetrics");
        ArrayNode assertions = facet(facets, "dataQualityAssertions", "DataQualityAssertionsDatasetFacet")
                .putArray("assertions");
        for (JsonNode rule : alert.facts().path("rules")) {
            String outcome = rule.path("outcome").asText();
            if (!outcome.equals("not_enough_history")) {
                assertions
                        .addObject()
                        .put("assertion", rule.path("rule").asText())
                        .put("success", outcome.equals("passed"));
            }
        }
    }

    private void output(ArrayNode outputs, JsonNode table, String count) {
        if (table.isTextual() && alert.facts().hasNonNull(count)) {
            facet(
                            dataset(outputs, table).putObject("outputFacets"),
                            "outputStatistics",
                            "OutputStatisticsOutputDatasetFacet")
                    .put("rowCount", alert.facts().path(count).asLong());
        }
    }

    private ObjectNode dataset(ArrayNode list, JsonNode table) {
        return list.addObject().put("namespace", datasets.namespace()).put("name", datasets.name(table.asText()));
    }

    private static ObjectNode facet(ObjectNode facets, String key, String schema) {
        return facets.putObject(key)
                .put("_producer", PRODUCER)
                .put("_schemaURL", SPEC + "facets/1-0-0/" + schema + ".json#/$defs/" + schema);
    }
}
