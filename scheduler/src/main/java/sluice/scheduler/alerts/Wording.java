package sluice.scheduler.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;
import sluice.metadata.Alert;
import sluice.metadata.Json;

/** An alert as people and webhooks read it. */
record Wording(Alert alert) {
    private static final int LONGEST_NAME = 200;

    /** Always one line, whatever the job is called, so it is safe in a mail header. */
    String headline() {
        String job = StringUtils.abbreviate(alert.job().replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " "), LONGEST_NAME);
        return "Job " + job
                + switch (alert.event()) {
                    case HELD -> " was held";
                    case OVERDUE -> " is overdue";
                    case FAILED, RECOVERED, STARTED, PUBLISHED ->
                        " " + alert.event().label();
                };
    }

    String details() {
        JsonNode facts = alert.facts();
        StringJoiner lines = new StringJoiner("\n");
        if (facts.hasNonNull("message")) {
            lines.add(fact("message"));
        }
        if (facts.hasNonNull("due_at")) {
            lines.add("It was due at " + fact("due_at") + " and has not finished. See: sluice status");
        }
        if (facts.hasNonNull("rows_read")) {
            lines.add("Rows: %s read, %s passed, %s rejected."
                    .formatted(fact("rows_read"), fact("rows_passed"), fact("rows_rejected")));
        }
        if (facts.hasNonNull("run_id")) {
            lines.add("Run " + fact("run_id") + " for " + fact("run_date") + " is in dq.runs.");
        }
        return lines.add("Alert " + alert.id()).toString();
    }

    ObjectNode webhook() {
        ObjectNode body = Json.object()
                .put("id", alert.id().toString())
                .put("event", alert.event().label())
                .put("job", alert.job())
                .put("time", alert.time().toString())
                .put("summary", headline());
        alert.facts().properties().forEach(fact -> body.set(fact.getKey(), fact.getValue()));
        return body;
    }

    /** Slack reads angle brackets as mentions and links even where formatting is off. */
    ObjectNode slack() {
        String text = (headline() + "\n" + details())
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
        return Json.object()
                .put("text", text)
                .put("mrkdwn", false)
                .put("unfurl_links", false)
                .put("unfurl_media", false);
    }

    private String fact(String name) {
        return alert.facts().path(name).asText();
    }
}
