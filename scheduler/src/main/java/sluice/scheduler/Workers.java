package sluice.scheduler;

import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import sluice.engine.Engine;
import sluice.engine.Failure;
import sluice.engine.RunReport;
import sluice.engine.RunRequest;
import sluice.engine.db.Cancellation;

/** A fixed number of threads that take requests from the queue and run them. */
final class Workers {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);
    private static final String STOPPED = "The scheduler was stopped. Nothing was changed, and the job will run again.";
    private static final int CANCEL_ATTEMPTS = 25;

    private final Engine engine;
    private final RequestQueue queue;
    private final int count;
    private final ExecutorService threads;
    private final Semaphore calls = new Semaphore(0);
    private final Set<Cancellation> running = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    Workers(Engine engine, int count) {
        this.engine = engine;
        this.queue = new RequestQueue(engine.database());
        this.count = count;
        this.threads = Executors.newFixedThreadPool(count);
    }

    /** Has one idle worker look at the queue. A worker that finds a request calls the next. */
    void wake() {
        if (calls.availablePermits() == 0) {
            calls.release();
        }
    }

    void start() {
        for (int i = 0; i < count; i++) {
            threads.execute(this::work);
        }
    }

    /** Lets the runs in progress finish within the grace period, then hands the rest back to the queue. */
    void stop(Duration grace) throws InterruptedException {
        stopping = true;
        calls.release(count);
        threads.shutdown();
        boolean stopped = threads.awaitTermination(grace.toMillis(), TimeUnit.MILLISECONDS);
        for (int i = 0; i < CANCEL_ATTEMPTS && !stopped; i++) {
            running.forEach(run -> run.cancel(STOPPED));
            stopped = threads.awaitTermination(200, TimeUnit.MILLISECONDS);
        }
    }

    private void work() {
        while (!stopping) {
            try {
                queue.claim().ifPresentOrElse(this::run, calls::acquireUninterruptibly);
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                // Whatever this worker held is in the queue, where a sweep finds it.
                LOG.atWarn().addKeyValue("error", Failure.of(e).message()).log("A worker met a fault");
                calls.acquireUninterruptibly();
            }
        }
    }

    private void run(RunRequest request) {
        wake();
        Cancellation cancellation = new Cancellation();
        running.add(cancellation);
        try {
            RunReport report = engine.run(request, step -> {}, cancellation);
            log(report);
            queue.settle(
                    request,
                    report,
                    cancellation.reason().filter(STOPPED::equals).isPresent());
        } finally {
            running.remove(cancellation);
        }
    }

    private static void log(RunReport report) {
        Level level = switch (report.ending()) {
            case PUBLISHED -> Level.INFO;
            case HELD -> Level.WARN;
            case MISTAKE, FAULT -> Level.ERROR;
            case ALREADY_RUNNING -> Level.DEBUG;
        };
        LOG.atLevel(level)
                .addKeyValue("job", report.job())
                .addKeyValue("run_id", report.runId())
                .addKeyValue("status", report.ending().status())
                .addKeyValue("rows_read", report.counts().read())
                .addKeyValue("rows_rejected", report.counts().rejected())
                .addKeyValue("seconds", report.took().toMillis() / 1000.0)
                .log(Objects.requireNonNullElse(report.message(), "The run published"));
    }
}
