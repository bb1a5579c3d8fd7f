package sluice.engine.rejects;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Session;
import sluice.metadata.Job;
import sluice.metadata.Json;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.TableName;

/** Corrects and dismisses rejects, through the same functions that a steward calls in psql. */
public record Stewardship(Engine engine, String job, Choice choice, String reason) {
    /**
     * Some of a job's rejects: those that meet everything given. Without IDs, only open ones, or those of a held run.
     *
     * @param where a condition on the reject table's columns
     */
    public record Choice(
            List<Long> ids,
            @Nullable Long run,
            @Nullable String rule,
            @Nullable String where) {
        private String condition() {
            List<String> all = new ArrayList<>();
            if (!ids.isEmpty()) {
                all.add("dq_reject_id = ANY (" + Quote.numbers(ids) + ")");
            }
            if (run != null) {
                all.add("dq_run_id = " + run);
            }
            if (rule != null) {
                all.add(Quote.literal(rule) + " = ANY (string_to_array(dq_rule_id, ','))");
            }
            if (where != null) {
                all.add(SqlText.condition("--where", where).bracketed());
            }
            if (all.isEmpty()) {
                throw new Mistake("Say which rejects, with --id, --run, --rule or --where.");
            }
            return String.join(" AND ", all)
                    + (run == null ? " AND dq_status = 'open'" : " AND dq_status IN ('open', 'held')");
        }

        private boolean isOnlyIds() {
            return !ids.isEmpty() && run == null && rule == null && where == null;
        }
    }

    /** Returns how many rejects were corrected. A value may be null. */
    public long correct(Map<String, @Nullable String> values, boolean dryRun) {
        ObjectNode json = Json.object();
        values.forEach(json::put);
        return call("correct", Quote.literal(json.toString()) + ", ", dryRun);
    }

    public long dismiss(boolean dryRun) {
        return call("dismiss", "", dryRun);
    }

    private long call(String function, String values, boolean dryRun) {
        try (Session session = Session.begin(engine.database())) {
            Job named = Engine.job(session, job);
            String name = Quote.literal(job);
            String table = session.one("SELECT dq.job_reject_table(" + name + ")", row -> row.getString(1));
            // An ID that was asked for by itself is passed on as it is, so that a wrong one is named.
            String ids = choice.isOnlyIds()
                    ? Quote.numbers(choice.ids())
                    : "ARRAY(SELECT dq_reject_id FROM %s AS %s WHERE dq_run_id IN (SELECT run_id FROM dq.runs WHERE etl_job_name = ANY (dq.names_of(%s))) AND %s)"
                            .formatted(
                                    table,
                                    Quote.identifier(
                                            TableName.parse(named.stageTable()).table()),
                                    name,
                                    choice.condition());
            long changed = session.one(
                    "SELECT dq.%s(%s, %s, %s%s)".formatted(function, name, ids, values, Quote.literal(reason)),
                    row -> row.getLong(1));
            if (!dryRun) {
                session.commit();
            }
            return changed;
        }
    }
}
