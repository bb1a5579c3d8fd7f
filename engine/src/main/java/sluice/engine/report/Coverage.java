package sluice.engine.report;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Session;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Spelling;

/**
 * The runs that a report is about: one, or those of a period.
 *
 * @param jobs empty for every job
 * @param from the first run_date. For one run, it and {@code to} span the trend that leads up to the run.
 */
public record Coverage(@Nullable Long runId, List<String> jobs, LocalDate from, LocalDate to) {
    private static final int USUAL_DAYS = 30;

    public static Coverage run(Session session, long runId) {
        Engine.requireInstalled(session);
        return session
                .query("SELECT etl_job_name, run_date FROM dq.runs WHERE run_id = " + runId, row -> {
                    LocalDate date = row.getObject(2, LocalDate.class);
                    return new Coverage(runId, List.of(row.getString(1)), date.minusDays(USUAL_DAYS - 1), date);
                })
                .stream()
                .findFirst()
                .orElseThrow(() -> new Mistake("There is no run " + runId + " in dq.runs."));
    }

    public static Coverage period(
            Session session, List<String> jobs, @Nullable LocalDate from, @Nullable LocalDate to) {
        Engine.requireInstalled(session);
        // A deleted job's runs are still on record.
        List<String> known = session.query(
                "SELECT etl_job_name FROM dq.etl_rt_daily_jobs UNION SELECT etl_job_name FROM dq.runs",
                row -> row.getString(1));
        for (String job : jobs) {
            if (!known.contains(job)) {
                throw new Mistake("There is no job " + job + "." + Spelling.didYouMean(job, known));
            }
        }
        // A job in a zone further east may already have run for tomorrow.
        LocalDate last = to != null
                ? to
                : session.one(
                        "SELECT greatest(current_date, max(run_date)) FROM dq.runs WHERE run_date <= current_date + 2",
                        row -> row.getObject(1, LocalDate.class));
        LocalDate first = from != null ? from : last.minusDays(USUAL_DAYS - 1);
        if (first.isAfter(last)) {
            throw new Mistake(
                    "The period ends on " + last + ", before it starts on " + first + ". Check --from and --to.");
        }
        return new Coverage(null, jobs, first, last);
    }

    /** A condition on etl_job_name. */
    String ofJobs() {
        return jobs.isEmpty() ? "true" : "etl_job_name = ANY (" + Quote.array(jobs) + ")";
    }

    /** A condition on dq.runs. */
    String ofRuns() {
        return runId != null ? "run_id = " + runId : ofJobs() + " AND run_date " + within();
    }

    /** A condition on dq.rule_history. For one run, the changes since the job's run before it. */
    String ofRuleChanges() {
        return runId == null ? "(changed_at AT TIME ZONE 'UTC')::date " + within() : """
                changed_at <= (SELECT coalesce(finished_at, started_at) FROM covered) AND changed_at > (
                    SELECT coalesce(max(started_at), '-infinity') FROM dq.runs WHERE %s AND kind = 'run' AND run_id < %d)""".formatted(ofJobs(), runId);
    }

    String subject() {
        String names = jobs.isEmpty() ? "All jobs" : String.join(", ", jobs);
        return runId == null ? names + ", " + from + " to " + to : names + ", run " + runId;
    }

    static String date(LocalDate date) {
        return "date " + Quote.literal(date.toString());
    }

    private String within() {
        return "BETWEEN " + date(from) + " AND " + date(to);
    }
}
