package sluice.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows the current step and the time so far on one line of a terminal. Elsewhere it shows nothing. */
final class ProgressLine implements Consumer<String>, AutoCloseable {
    private static final String ERASE = "\r\033[K";
    private static final int WIDTH = 78;

    private final PrintWriter terminal;
    private final String job;
    private final long started = System.nanoTime();
    private @Nullable Timer timer;
    private volatile String step = "connecting";

    ProgressLine(PrintWriter terminal, String job) {
        this.terminal = terminal;
        this.job = job;
        // Java cannot tell whether stderr is a terminal, so the launcher says.
        if (Boolean.getBoolean("sluice.terminal")) {
            timer = new Timer(true);
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            draw();
                        }
                    },
                    0,
                    200);
        }
    }

    @Override
    public void accept(String next) {
        step = next;
    }

    private synchronized void draw() {
        if (timer != null) {
            long seconds = Duration.ofNanos(System.nanoTime() - started).toSeconds();
            terminal.print(ERASE + TextTable.fit("%s [%d s] %s".formatted(job, seconds, step), WIDTH));
            terminal.flush();
        }
    }

    @Override
    public synchronized void close() {
        if (timer != null) {
            timer.cancel();
            timer = null;
            terminal.print(ERASE);
            terminal.flush();
        }
    }
}
