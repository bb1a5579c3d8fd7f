package sluice.scheduler;

import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import sluice.engine.RunReport;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.engine.db.Session;

/**
 * The queue in dq.run_requests. A claim only keeps workers out of each other's way. What makes a request run once is
 * that it is tied to a run as that run is recorded, and is let go only when dq.runs shows that the run has failed.
 */
record RequestQueue(DataSource database) {

    /** What kind of failure a run met, if it failed. */
    private enum Loss {
        LASTING,
        TRANSIENT,
        INTERRUPTED
    }

    Optional<RunRequest> claim() {
        try (Session session = Session.begin(database)) {
            session.execute(Sql.script("drop-answered"));
            Optional<RunRequest> claimed = session
                    .query(
                            Sql.script("claim"),
                            row -> new RunRequest(
                                    row.getString("etl_job_name"),
                                    Map.of("run_date", row.getString("run_date")),
                                    row.getString("batch_id"),
                                    row.getLong("request_id")))
                    .stream()
                    .findFirst();
            commitLazily(session);
            return claimed;
        }
    }

    /** @param interrupted whether this process stopped the run in order to shut down */
    void settle(RunRequest request, RunReport report, boolean interrupted) {
        try (Session session = Session.begin(database)) {
            Loss loss = interrupted ? Loss.INTERRUPTED : report.transientFault() ? Loss.TRANSIENT : Loss.LASTING;
            if (report.runId() != null) {
                session.execute(Sql.script("settle", report.runId(), loss));
                // In the same transaction, so that no descendant finds its ancestors idle in between.
                session.execute(Sql.script("fire-children"));
            } else {
                boolean hopeless = loss == Loss.LASTING && report.ending() != Ending.ALREADY_RUNNING;
                session.execute(Sql.script("release", request.requestId(), hopeless ? "failed" : null));
            }
            commitLazily(session);
        }
    }

    /** Takes up what dead processes left, and what runs outside the scheduler have made due. */
    void sweep() {
        try (Session session = Session.begin(database)) {
            session.metadata().runs().closeDeadRuns();
            session.commit();
        }
        try (Session session = Session.begin(database)) {
            session.query(Sql.script("abandoned-runs"), row -> row.getLong(1))
                    .forEach(runId -> session.execute(Sql.script("settle", runId, Loss.INTERRUPTED)));
            session.execute(Sql.script("fire-children"));
            session.execute("DELETE FROM dq.run_requests WHERE finished_at < now() - interval '30 days'");
            session.commit();
        }
    }

    /** Does not wait for the disk. If a server crash loses a claim or a settlement, it is simply made again. */
    private static void commitLazily(Session session) {
        session.set("synchronous_commit", "off");
        session.commit();
    }
}
