package sluice.scheduler;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.quartz.SchedulerException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sluice.engine.Engine;
import sluice.engine.Failure;
import sluice.engine.db.Session;

/** One scheduler process. All that matters is in the database, so any number may run, and any may die. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);
    /** Shorter takes up edits and loaders' requests sooner, at the cost of more idle queries. */
    private static final long TICK_MILLIS = 500;

    private static final int CONNECTIONS_PER_RUN = 3;
    /** For Quartz's threads, the tick and monitoring. None of them holds one connection while it waits for another. */
    private static final int SPARE_CONNECTIONS = 8;

    private final HikariDataSource pool;
    private final Duration grace;
    private final Timetable timetable;
    private final Workers workers;
    private final Alarm alarm;
    private final ScheduledExecutorService ticks = Executors.newSingleThreadScheduledExecutor();
    private volatile boolean ready;

    /** @param grace how long runs in progress may go on after {@link #close()} */
    public Server(DataSource database, int workerCount, Duration grace) throws SchedulerException {
        try (Session session = Session.begin(database)) {
            Engine.requireInstalled(session);
        }
        HikariConfig config = new HikariConfig();
        config.setPoolName("sluice");
        config.setDataSource(database);
        // Every run can have all its connections at once, so none waits for one that another holds.
        config.setMaximumPoolSize(workerCount * CONNECTIONS_PER_RUN + SPARE_CONNECTIONS);
        config.setMinimumIdle(2);
        config.setConnectionTimeout(5_000);
        config.setValidationTimeout(2_000);
        config.setInitializationFailTimeout(-1);
        this.pool = new HikariDataSource(config);
        this.grace = grace;
        this.timetable = new Timetable(pool);
        this.workers = new Workers(new Engine(pool), workerCount);
        this.alarm = new Alarm(pool);
    }

    public DataSource database() {
        return pool;
    }

    /** Whether the last look at the schedules and the queue went well, and the process is not stopping. */
    public boolean isReady() {
        return ready && !ticks.isShutdown();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A tick logs its own faults.
    public void start() throws SchedulerException {
        alarm.start(() -> attempt(this::ring));
        workers.start();
        ticks.scheduleWithFixedDelay(this::tick, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void tick() {
        ready = attempt(() -> setAlarm(timetable.refresh(Instant.now()))) && attempt(new RequestQueue(pool)::sweep);
        workers.wake();
    }

    private void ring() throws SchedulerException {
        Optional<Instant> next = timetable.fire(Instant.now());
        workers.wake();
        setAlarm(next);
    }

    private void setAlarm(Optional<Instant> time) throws SchedulerException {
        if (time.isPresent()) {
            alarm.set(time.get(), Instant.now());
        }
    }

    private interface Chore {
        void perform() throws SchedulerException;
    }

    /** A chore that fails, as while the database restarts, is made up for by a later tick. */
    private boolean attempt(Chore chore) {
        try {
            chore.perform();
            return true;
        } catch (SchedulerException | RuntimeException | OutOfMemoryError e) {
            if (!ticks.isShutdown()) {
                LOG.atWarn()
                        .addKeyValue("error", Failure.of(e).message())
                        .log("Scheduling met a fault, and will try again");
            }
            return false;
        }
    }

    /** Starts nothing more, and returns when the runs in progress have finished or been handed back. */
    public void drain() {
        ticks.shutdown();
        try {
            workers.stop(grace);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        drain();
        attempt(alarm::stop);
        pool.close();
    }
}
