package sluice.scheduler;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sluice.engine.db.Session;

/**
 * Keeps dq.schedules in step with the jobs, and turns due times into requests. A request and the step to the next time
 * commit together, so any process may call these at any moment. Jobs that share a schedule are handled as one.
 */
record Timetable(DataSource database) {
    private static final Logger LOG = LoggerFactory.getLogger(Timetable.class);

    private record Edit(String cron, String zone, List<String> jobs) {}

    private record Due(String cron, String zone, Instant at) {}

    /** Takes up the DBA's edits, and returns the earliest fire time. */
    Optional<Instant> refresh(Instant now) {
        try (Session session = Session.begin(database)) {
            refresh(session, now);
            return commit(session);
        }
    }

    /** Asks once for each job that has come due, however many of its times have passed. Returns as refresh does. */
    Optional<Instant> fire(Instant now) {
        try (Session session = Session.begin(database)) {
            refresh(session, now);
            List<Due> dues = session.query(
                    Sql.script("due-schedules", now),
                    row -> new Due(
                            row.getString(1), row.getString(2), requireNonNull(Sql.instant(row, "next_fire_at"))));
            for (Due due : dues) {
                Schedule schedule = Schedule.parse(due.cron(), due.zone());
                session.execute(Sql.script(
                        "fire-schedule",
                        due.cron(),
                        due.zone(),
                        due.at(),
                        schedule.latestDate(due.at(), now),
                        schedule.next(now).orElse(null)));
            }
            return commit(session);
        }
    }

    private static void refresh(Session session, Instant now) {
        session.execute(Sql.script("forget-schedules"));
        List<Edit> edits = session.query(
                Sql.script("new-schedules"),
                row -> new Edit(row.getString(1), row.getString(2), List.of((String[])
                        row.getArray(3).getArray())));
        for (Edit edit : edits) {
            // Counting from now is what keeps an edited or resumed schedule from firing at once.
            Outlook outlook = Outlook.of(edit.cron(), edit.zone(), now);
            session.execute(Sql.script("add-schedule", edit.cron(), edit.zone(), outlook.next(), outlook.error()));
            if (outlook.error() != null) {
                edit.jobs()
                        .forEach(job -> LOG.atError()
                                .addKeyValue("job", job)
                                .addKeyValue("error", outlook.error())
                                .log("The job cannot be scheduled"));
            }
        }
    }

    private static Optional<Instant> commit(Session session) {
        Optional<Instant> earliest = session.one(
                "SELECT min(next_fire_at) FROM dq.schedules", row -> Optional.ofNullable(Sql.instant(row, "min")));
        session.commit();
        return earliest;
    }
}
