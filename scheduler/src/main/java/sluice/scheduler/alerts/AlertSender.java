package sluice.scheduler.alerts;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import javax.sql.DataSource;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import sluice.engine.db.Session;
import sluice.metadata.Channel;
import sluice.metadata.OutboxStore;

/** Empties the outbox in the background. Each channel gets a thread of its own, so a dead one delays no other. */
public final class AlertSender implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AlertSender.class);
    private static final ThreadFactory THREADS =
            BasicThreadFactory.builder().namingPattern("alerts-%d").daemon(true).build();
    private static final int SECONDS_TO_STOP = 3;

    private final DataSource database;
    private final Courier courier;
    private final ScheduledExecutorService clock = Executors.newScheduledThreadPool(2, THREADS);
    private final ExecutorService couriers = Executors.newCachedThreadPool(THREADS);
    private final Set<Long> busyChannels = ConcurrentHashMap.newKeySet();
    private final Set<String> failingTasks = ConcurrentHashMap.newKeySet();

    private AlertSender(DataSource database, Map<String, String> environment, Pace pace) {
        this.database = database;
        this.courier = new Courier(database, environment, pace, new Poster(pace.timeout()));
    }

    public static AlertSender start(DataSource database, Map<String, String> environment) {
        return start(database, environment, Pace.DEFAULT);
    }

    static AlertSender start(DataSource database, Map<String, String> environment, Pace pace) {
        AlertSender sender = new AlertSender(database, environment, pace);
        sender.every(pace.poll(), "read the outbox", sender::dispatch);
        sender.every(pace.watch(), "look for overdue jobs and killed runs", new Watch(database)::round);
        return sender;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each attempt logs its own failure.
    private void every(Duration pause, String task, Runnable action) {
        clock.scheduleWithFixedDelay(() -> attempt(task, action), 0, pause.toMillis(), MILLISECONDS);
    }

    private void dispatch() {
        List<Channel> channels;
        try (Session session = Session.begin(database)) {
            channels = OutboxStore.beside(session.metadata()).channelsWithAlertsDue();
        }
        for (Channel channel : channels) {
            if (busyChannels.add(channel.id())) {
                couriers.execute(() -> attempt("send to channel " + channel.name(), () -> drain(channel)));
            }
        }
    }

    private void drain(Channel channel) {
        try {
            boolean more = true;
            while (more && !clock.isShutdown()) {
                more = courier.deliverNext(channel.id());
            }
        } finally {
            busyChannels.remove(channel.id());
        }
    }

    /** Outlives a database that is down, and says so once rather than every second. */
    private void attempt(String task, Runnable action) {
        try {
            action.run();
            failingTasks.remove(task);
        } catch (RuntimeException e) {
            if (failingTasks.add(task) && !clock.isShutdown()) {
                LOG.atWarn().setCause(e).log("Cannot {}; will keep trying", task);
            }
        }
    }

    /** Lets alerts on their way be recorded, so that a clean stop repeats none. The rest stay in the outbox. */
    @Override
    public void close() {
        clock.shutdown();
        couriers.shutdown();
        try {
            couriers.awaitTermination(SECONDS_TO_STOP, SECONDS);
            clock.awaitTermination(SECONDS_TO_STOP, SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            couriers.shutdownNow();
            clock.shutdownNow();
        }
    }
}
