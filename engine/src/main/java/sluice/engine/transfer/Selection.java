package sluice.engine.transfer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Catalog;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.metadata.Job;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Table;
import sluice.sql.TableName;

/** The rows that an export's source stands for: a table, or rejects:JOB, groups:JOB or matches:JOB. */
record Selection(String query, List<Column> columns) {
    private static final Pattern RESULTS = Pattern.compile("(?s)(rejects|groups|matches):(.*)");

    static Selection of(Session session, String source, @Nullable Long run, boolean open, Consumer<String> notices) {
        if (open && (run != null || !source.startsWith("rejects:"))) {
            throw new Mistake("--open goes with rejects:JOB, and not with --run.");
        }
        Matcher results = RESULTS.matcher(source);
        if (!results.matches()) {
            if (run != null) {
                throw new Mistake("--run goes with rejects:JOB, groups:JOB or matches:JOB.");
            }
            Table table = new Catalog(session).require(TableName.parse(source)).table();
            return new Selection("SELECT * FROM " + table.name().sql(), table.columns());
        }
        Job job = Engine.job(session, results.group(2));
        long id = session
                .query(
                        "SELECT run_id FROM dq.run_log WHERE etl_job_name = ANY (dq.names_of(%s)) AND kind = 'run' AND status IN ('published', 'held') %s ORDER BY 1 DESC LIMIT 1"
                                .formatted(Quote.literal(job.name()), run == null ? "" : "AND run_id = " + run),
                        row -> row.getLong(1))
                .stream()
                .findFirst()
                .orElseThrow(() -> new Mistake("Job " + job.name() + " has no published or held run"
                        + (run == null ? "" : " " + run) + ". See dq.runs."));
        String query = results.group(1).equals("rejects")
                ? rejects(session, job.name(), id, open, notices)
                : Scripts.read(Selection.class, results.group(1), Long.toString(id));
        String noRows = query + " LIMIT 0";
        return new Selection(query, session.watch(noRows, statement -> {
            java.sql.ResultSetMetaData found = statement.executeQuery(noRows).getMetaData();
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= found.getColumnCount(); i++) {
                String type = found.getColumnTypeName(i);
                columns.add(
                        type.matches("int.|numeric")
                                ? new Column(found.getColumnLabel(i), type, type, Column.Family.DECIMAL, null, false)
                                : Column.text(found.getColumnLabel(i)));
            }
            return columns;
        }));
    }

    private static String rejects(Session session, String job, long run, boolean open, Consumer<String> notices) {
        SortedMap<Long, Long> counts = RejectRows.openByRun(session, job);
        if (open) {
            return RejectRows.open((counts.isEmpty() ? Set.of(run) : counts.keySet())
                    .stream().map(id -> RejectRows.of(session, job, id)).toList());
        }
        counts.remove(run);
        if (!counts.isEmpty()) {
            notices.accept(
                    "These are the rejects of run %d. Open rejects of other runs, left out: %d. --open exports all that are open."
                            .formatted(
                                    run,
                                    counts.values().stream()
                                            .mapToLong(Long::longValue)
                                            .sum()));
        }
        RejectRows rejects = RejectRows.of(session, job, run);
        return rejects.withReasons(rejects.columns());
    }

    String asText() {
        return "SELECT "
                + columns.stream().map(column -> column.sql() + "::text").collect(joining(", ")) + " FROM (" + query
                + ") dq_row";
    }
}
