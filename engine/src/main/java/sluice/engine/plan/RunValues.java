package sluice.engine.plan;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import sluice.engine.db.Session;
import sluice.metadata.Job;
import sluice.metadata.Json;
import sluice.metadata.Rule;
import sluice.sql.Mistake;
import sluice.sql.Placeholders;
import sluice.sql.Value;

/**
 * The values of {{name}} that do not come from a rule itself.
 *
 * @param overrides the run's --param values
 */
public record RunValues(Job job, Map<String, String> overrides, long runId, LocalDate runDate) {

    /** Sets the session to the job's time zone, which decides what today is. */
    public static LocalDate enterZone(Session session, Job job, Map<String, String> overrides) {
        session.set("TimeZone", job.timeZone());
        String date = overrides.get("run_date");
        try {
            return date != null
                    ? LocalDate.parse(date)
                    : session.one("SELECT current_date", row -> row.getObject(1, LocalDate.class));
        } catch (DateTimeParseException e) {
            throw new Mistake("run_date must be a date such as 2024-03-31, not " + date + ".");
        }
    }

    /** For work that records no run. Its run_id is above any real one, as the next run's will be. */
    public static RunValues forTrial(Session session, Job job, Map<String, String> overrides) {
        return new RunValues(
                job, overrides, session.metadata().runs().lastId() + 1, enterZone(session, job, overrides));
    }

    /** For SQL that belongs to the job rather than to a rule. */
    public Placeholders placeholders() {
        return new Placeholders(name -> find(name, Json.object()));
    }

    Optional<Value> find(String name, Rule rule) {
        return find(name, rule.parameters());
    }

    private Optional<Value> find(String name, JsonNode own) {
        if (name.equals("run_id") || name.equals("run_date")) {
            return Optional.of(
                    name.equals("run_id") ? new Value.Numeric(BigDecimal.valueOf(runId)) : new Value.Day(runDate));
        }
        JsonNode stored = own.has(name) ? own.get(name) : job.parameters().path(name);
        String override = overrides.get(name);
        if (override == null) {
            return stored.isMissingNode() ? Optional.empty() : Optional.of(Value.of(stored));
        }
        return Optional.of(inTheShapeOf(stored, override));
    }

    /** A command line has only text, so an override takes the shape of the value it replaces. */
    private static Value inTheShapeOf(JsonNode stored, String override) {
        if (stored.isArray()) {
            return new Value.Many(Stream.of(override.split(",", -1))
                    .map(item -> inTheShapeOf(stored.path(0), item))
                    .toList());
        }
        Optional<Value.Numeric> number = Value.Numeric.parse(override);
        return stored.isNumber() && number.isPresent() ? number.get() : new Value.Untyped(override);
    }
}
