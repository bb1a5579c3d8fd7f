package sluice.engine;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import sluice.engine.db.Cancellation;

/** Cancels a run that is still going when its job's timeout is up. */
final class Deadline implements AutoCloseable {
    private static final long REPEAT_MILLIS = 200;

    private final Timer timer = new Timer("deadline", true);

    Deadline(Duration timeout, Cancellation cancellation) {
        TimerTask cancel = new TimerTask() {
            @Override
            public void run() {
                cancellation.cancel("The run passed the job's timeout of %.1f s. Nothing was changed."
                        .formatted(timeout.toMillis() / 1000.0));
            }
        };
        timer.schedule(cancel, Math.max(0, timeout.toMillis()), REPEAT_MILLIS);
    }

    @Override
    public void close() {
        timer.cancel();
    }
}
