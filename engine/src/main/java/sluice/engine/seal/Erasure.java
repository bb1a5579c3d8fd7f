package sluice.engine.seal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.profile.ProfileStore;
import sluice.metadata.Json;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** Blanks one person's rejects. The values reach the server as one parameter, so no statement's text holds them. */
public final class Erasure {
    /** Stands in {@link Result#erased} for the changes and suggestions that cleansing has recorded. */
    public static final String CLEANSED = "dq.value_changes and dq.value_suggestions";

    private final Session session;
    private final @Nullable String job;
    private final List<String> columns;

    /**
     * @param erased the matching rows of each reject table that has the columns
     * @param elsewhere the matching rows of stage, DQ-stage and warehouse tables, which are the user's to clear
     * @param unsearched those of them that lack the columns or cannot be read
     */
    public record Result(Map<String, Long> erased, Map<String, Long> elsewhere, Set<String> unsearched) {}

    private Erasure(Session session, @Nullable String job, List<String> columns) {
        this.session = session;
        this.job = job;
        this.columns = columns;
    }

    /** @param match the text that each column must have, in the reject or in one of its corrections */
    public static Result erase(
            DataSource database, @Nullable String job, Map<String, String> match, String reason, boolean dryRun) {
        if (match.isEmpty() || match.values().stream().anyMatch(String::isBlank)) {
            throw new Mistake("--match takes COLUMN=VALUE, with a value that is not blank.");
        }
        if (reason.isBlank() || match.values().stream().anyMatch(value -> mentions(reason, value))) {
            throw new Mistake(
                    "--reason is kept for good, so it must say why without the value to erase. Give a ticket's number.");
        }
        try (Session session = Session.begin(database)) {
            Engine.requireInstalled(session);
            session.set("TimeZone", "UTC");
            bind(session, List.copyOf(match.values()));
            Result result = new Erasure(session, job, List.copyOf(match.keySet())).erase(reason, dryRun);
            session.commit();
            return result;
        }
    }

    private static boolean mentions(String reason, String value) {
        return Pattern.compile("(?iu)(?<![\\p{L}\\p{N}])" + Pattern.quote(value) + "(?![\\p{L}\\p{N}])")
                .matcher(reason)
                .find();
    }

    private static void bind(Session session, List<String> values) {
        try (PreparedStatement statement =
                session.connection().prepareStatement("SELECT set_config('sluice.erase', ?::text, true) IS NULL")) {
            statement.setArray(1, session.connection().createArrayOf("text", values.toArray()));
            statement.execute();
        } catch (SQLException e) {
            throw new DatabaseError(e);
        }
    }

    private Result erase(String reason, boolean dryRun) {
        String scope = (job == null ? "NULL" : Quote.literal(job)) + ", NULL";
        List<String> tables =
                session.query(Scripts.read(Erasure.class, "reject-tables", scope), row -> row.getString(1)).stream()
                        .filter(table -> session.ask(
                                "dq.columns_of(%s) @> %s".formatted(Quote.literal(table), Quote.array(columns))))
                        .toList();
        if (tables.isEmpty()) {
            if (job != null) {
                Engine.job(session, job);
            }
            // The names are not repeated, in case a value was typed in the place of one.
            throw new Mistake("No reject table" + (job == null ? "" : " of job " + job)
                    + " has all the columns that --match names.");
        }
        List<String> jobs = job != null
                ? List.of(job)
                : session.query(
                        "SELECT DISTINCT etl_job_name FROM dq.run_log log WHERE dq.reject_table_of(log) = ANY (%s::regclass[]) ORDER BY 1"
                                .formatted(Quote.array(tables)),
                        row -> row.getString(1));
        if (!dryRun) {
            jobs.forEach(name -> session.execute("SELECT dq.lock_rejects(" + Quote.literal(name) + ", true)"));
        }
        Result result = new Result(new TreeMap<>(), new TreeMap<>(), new TreeSet<>());
        for (String table : tables) {
            if (session.ask("row_security_active(" + Quote.literal(table) + ")")) {
                throw new Mistake(
                        "Nothing was erased, as a policy may hide rows of " + table + ". Erase as its owner.");
            }
            String statement = dryRun
                    ? "SELECT count(*) FROM " + table + " reject WHERE " + rejectCondition()
                    : "SELECT dq.erase_rejects(%s, %s, %s)"
                            .formatted(Quote.literal(table), Quote.literal(rejectCondition()), Quote.literal(reason));
            session.attempt(() -> {
                        eraseCleansed(table, dryRun, result);
                        result.erased().put(table, session.one(statement, row -> row.getLong(1)));
                    })
                    .ifPresent(error -> {
                        throw new Mistake("Nothing was erased, as " + table + " refused: " + error.textWithoutValues()
                                + " Erase as the table's owner, and let its source columns be NULL.");
                    });
        }
        List<Map.Entry<String, JsonNode>> others = session.query(
                Scripts.read(Erasure.class, "other-tables", Quote.array(jobs)),
                row -> Map.entry(row.getString(1), Json.parse(row.getString(2))));
        if (!dryRun) {
            ProfileStore.erase(
                    session, columns, others.stream().map(Map.Entry::getKey).toList());
        }
        // A policy then raises an error, so that a table with hidden rows does not pass for clear.
        session.set("row_security", "off");
        others.forEach(table -> search(table.getKey(), table.getValue(), result));
        return result;
    }

    /** What cleansing has kept of the person. It comes first, as it goes by the rejects' values. */
    private void eraseCleansed(String table, boolean dryRun, Result result) {
        String arguments = Quote.literal(table) + ", " + (job == null ? "NULL" : Quote.literal(job));
        long records = session.one(
                Scripts.read(
                        Erasure.class, "erase-cleansed", arguments, table, rejectCondition(), Boolean.toString(dryRun)),
                row -> row.getLong(1));
        if (records > 0) {
            result.erased().merge(CLEANSED, records, Long::sum);
        }
    }

    private String rejectCondition() {
        String ofJob = job == null
                ? ""
                : " AND dq_run_id IN (SELECT run_id FROM dq.run_log WHERE etl_job_name = " + Quote.literal(job) + ")";
        return all((column, value) -> """
                (reject.%1$s::text = %3$s OR (dq_run_id, dq_reject_id) IN (
                    SELECT run_id, dq_reject_id FROM dq.corrections WHERE new_values ->> %2$s = %3$s))""".formatted(Quote.identifier(column), Quote.literal(column), value)) + ofJob;
    }

    private void search(String table, JsonNode renamed, Result result) {
        String condition = all((column, value) -> Quote.identifier(renamed.propertyStream()
                        .filter(target -> List.of(column, Quote.identifier(column))
                                .contains(target.getValue().asText()))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(column))
                + "::text = " + value);
        session.attempt(() -> {
                    long rows = session.one(
                            "SELECT count(*) FROM " + TableName.parse(table).sql() + " WHERE " + condition,
                            row -> row.getLong(1));
                    if (rows > 0) {
                        result.elsewhere().put(table, rows);
                    }
                })
                .ifPresent(error -> result.unsearched().add(table));
    }

    /** Joins a test for each column, which is given the column's name and SQL for its value. */
    private String all(BiFunction<String, String, String> test) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> test.apply(
                        columns.get(i), "(SELECT (current_setting('sluice.erase')::text[])[" + (i + 1) + "])"))
                .collect(joining(" AND "));
    }
}
