package sluice.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import sluice.engine.db.Cancellation;

/** While open, Ctrl-C or SIGTERM cancels the work and lets it roll back and report before the process ends. */
final class Interruption implements AutoCloseable {
    private static final int ATTEMPTS = 50;

    private final Cancellation cancellation = new Cancellation();
    private final CountDownLatch finished = new CountDownLatch(1);

    Interruption() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::cancelAndWait));
    }

    Cancellation cancellation() {
        return cancellation;
    }

    private void cancelAndWait() {
        try {
            for (int i = 0; i < ATTEMPTS && finished.getCount() > 0; i++) {
                cancellation.cancel("The run was cancelled. Nothing was changed.");
                if (finished.await(200, TimeUnit.MILLISECONDS)) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        finished.countDown();
    }
}
