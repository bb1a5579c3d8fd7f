package sluice.scheduler.alerts;

import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.function.Consumer;
import javax.sql.DataSource;
import sluice.engine.db.Session;
import sluice.metadata.Metadata;
import sluice.metadata.WatchStore;

/** Raises the alerts that no live run can, for overdue jobs and killed runs, and clears old ones. */
final class Watch {
    private static final Duration KEEP = Duration.ofDays(7);

    private final DataSource database;
    private Set<Long> deadLastRound = Set.of();

    Watch(DataSource database) {
        this.database = database;
    }

    /** A transaction a step, so that none holds one kind of lock while it waits for another. */
    void round() {
        step(this::closeDeadRuns);
        step(metadata -> WatchStore.beside(metadata).alertOnOverdue());
        step(metadata -> WatchStore.beside(metadata).clear(KEEP));
    }

    /** A run that has just rolled back looks dead too, and gets one round to record why it failed. */
    private void closeDeadRuns(Metadata metadata) {
        Set<Long> dead = WatchStore.beside(metadata).deadRuns();
        if (!Collections.disjoint(dead, deadLastRound)) {
            metadata.runs().closeDeadRuns();
        }
        deadLastRound = dead;
    }

    private void step(Consumer<Metadata> step) {
        try (Session session = Session.begin(database)) {
            if (session.ask("pg_try_advisory_xact_lock(hashtextextended('sluice alert watch', 0))")) {
                step.accept(session.metadata());
                session.commit();
            }
        }
    }
}
