package sluice.scheduler.monitoring;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import sluice.engine.db.Session;

/** Whether this process can run jobs. It answers in time even when the database hangs. */
final class Readiness {
    private static final int SECONDS_TO_ANSWER = 2;

    private final DataSource database;
    private final BooleanSupplier scheduler;
    private CompletableFuture<Boolean> probe = CompletableFuture.completedFuture(false);

    Readiness(DataSource database, BooleanSupplier scheduler) {
        this.database = database;
        this.scheduler = scheduler;
    }

    boolean isReady() {
        return scheduler.getAsBoolean()
                && probe().copy()
                        .orTimeout(SECONDS_TO_ANSWER, TimeUnit.SECONDS)
                        .exceptionally(unreachable -> false)
                        .join();
    }

    /** Callers share a probe that is under way, so that they do not pile up behind a database that hangs. */
    private synchronized CompletableFuture<Boolean> probe() {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(() -> {
                try (Session session = Session.begin(database)) {
                    return session.ask("NOT pg_is_in_recovery()");
                }
            });
        }
        return probe;
    }
}
