package sluice.engine.transfer;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.plan.Flags;
import sluice.engine.plan.Masking;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/**
 * A run's rejects as the caller may see them.
 *
 * @param hidden the columns that are sensitive, or that the caller may not read
 */
record RejectRows(long run, String table, List<String> columns, Set<String> hidden) {

    static RejectRows of(Session session, String job, long run) {
        String ofRun = " FROM dq.run_log run WHERE run_id = " + run + " AND etl_job_name = ANY (dq.names_of("
                + Quote.literal(job) + "))";
        String obstacle = session.query("SELECT dq.why_unreadable(run)" + ofRun, row -> row.getString(1)).stream()
                .findFirst()
                .orElse("Job " + job + " has no run " + run + ".");
        if (!obstacle.isEmpty()) {
            throw new Mistake(obstacle);
        }
        Map<String, Boolean> columns = new LinkedHashMap<>();
        session.query(
                        Scripts.read(
                                RejectRows.class,
                                "reject-columns",
                                Long.toString(run),
                                Quote.array(Stream.concat(Flags.ALL.stream(), Flags.REJECT_ONLY.stream())
                                        .toList())),
                        row -> Map.entry(row.getString(1), row.getBoolean(2)))
                .forEach(column -> columns.put(column.getKey(), column.getValue()));
        return new RejectRows(
                run,
                session.one("SELECT dq.reject_table_of(run)" + ofRun, row -> row.getString(1)),
                List.copyOf(columns.keySet()),
                columns.entrySet().stream()
                        .filter(Map.Entry::getValue)
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet()));
    }

    /** The number of open rejects in each of the job's runs that has some and that the caller may read. */
    static SortedMap<Long, Long> openByRun(Session session, String job) {
        SortedMap<Long, Long> open = new TreeMap<>();
        for (String count : session.query(
                Scripts.read(RejectRows.class, "open-counts", Quote.literal(job)), row -> row.getString(1))) {
            session.query(count, row -> Map.entry(row.getLong(1), row.getLong(2)))
                    .forEach(run -> open.put(run.getKey(), run.getValue()));
        }
        return open;
    }

    /** The open rejects of several runs, whose columns may differ. */
    static String open(List<RejectRows> runs) {
        List<String> all =
                runs.stream().flatMap(run -> run.columns.stream()).distinct().toList();
        return runs.stream()
                .map(run -> "SELECT * FROM (" + run.withReasons(all) + ") dq_run WHERE dq_status = 'open'")
                .collect(joining(" UNION ALL ", "", " ORDER BY dq_run_id, dq_reject_id"));
    }

    String withReasons(List<String> shown) {
        return Scripts.read(
                RejectRows.class,
                "rejects",
                Long.toString(run),
                table,
                shown.stream()
                        .map(column -> (columns.contains(column) ? cell(column, "fix") : "NULL::text") + " AS "
                                + Quote.identifier(column))
                        .collect(joining(", ")));
    }

    /** For each reject: its ID, its values after the correction that the export had seen, and its values now. */
    String thenAndNow(List<Long> rejects, List<Long> corrections) {
        return Scripts.read(
                RejectRows.class,
                "then-and-now",
                Long.toString(run),
                table,
                Quote.numbers(rejects),
                Quote.numbers(corrections),
                columns.stream().map(column -> cell(column, "seen")).collect(joining(", ")),
                columns.stream().map(column -> cell(column, "fix")).collect(joining(", ")));
    }

    private String cell(String column, String corrections) {
        return hidden.contains(column)
                ? Quote.literal(Masking.MASK) + "::text"
                : "CASE WHEN %s.new_values ? %s THEN %1$s.new_values ->> %2$s ELSE reject.%s::text END"
                        .formatted(corrections, Quote.literal(column), Quote.identifier(column));
    }
}
