package sluice.engine.fuzzy;

import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import sluice.engine.db.Session;
import sluice.engine.plan.Procedure;
import sluice.matching.Workers;

/**
 * Says whether the run has been cancelled. No statement is running for sluice cancel to interrupt, so it asks the
 * server now and then, which also notices a lost connection and keeps the transaction from timing out as idle.
 */
final class Pulse implements BooleanSupplier {
    private static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(500);

    private final Session session;
    private final long runId;
    private volatile long asked = System.nanoTime();
    private volatile boolean cancelled;

    Pulse(Procedure.Context context) {
        this.session = context.workspace().session();
        this.runId = context.values().runId();
    }

    Workers workers() {
        return new Workers(Runtime.getRuntime().availableProcessors(), this);
    }

    @Override
    public boolean getAsBoolean() {
        if (System.nanoTime() - asked > INTERVAL) {
            ask();
        }
        return cancelled || session.isCancelled();
    }

    private synchronized void ask() {
        if (System.nanoTime() - asked > INTERVAL) {
            asked = System.nanoTime();
            cancelled = isRecorded(session, runId)
                    && session.metadata().requests().cancellerOf(runId).isPresent();
        }
    }

    /** False for try and a dry run, which write nothing and borrow the next run's number. */
    static boolean isRecorded(Session session, long runId) {
        return session.ask("EXISTS (SELECT FROM dq.run_log WHERE run_id = " + runId
                + " AND transaction_id = pg_current_xact_id()::text::bigint)");
    }
}
