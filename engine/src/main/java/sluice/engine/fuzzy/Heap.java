package sluice.engine.fuzzy;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import sluice.sql.Mistake;

/** Shares the heap among the fuzzy rules that one process runs at once. A rule waits its turn, or is refused. */
final class Heap {
    private static final int MEGABYTE = 1 << 20;
    private static final int FOR_THE_REST = 48;
    private static final int WORTH_RETURNING = 512;
    private static final int TOTAL =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / MEGABYTE);
    private static final Semaphore FREE = new Semaphore(TOTAL - FOR_THE_REST);

    private Heap() {}

    static void spend(String ruleId, long bytes, BooleanSupplier cancelled, Runnable work) {
        long needed = bytes / MEGABYTE + 1;
        if (needed > TOTAL - FOR_THE_REST) {
            throw tooSmall(
                    ruleId, "needs about %,d MB of memory".formatted(needed + FOR_THE_REST), needed + FOR_THE_REST);
        }
        await((int) needed, cancelled);
        try {
            work.run();
        } catch (OutOfMemoryError e) {
            throw tooSmall(ruleId, "ran out of memory", 2L * TOTAL);
        } finally {
            FREE.release((int) needed);
        }
        if (needed >= WORTH_RETURNING) {
            // Only a full collection shrinks the heap, and an idle serve would never have one.
            System.gc();
        }
    }

    private static void await(int megabytes, BooleanSupplier cancelled) {
        try {
            while (!FREE.tryAcquire(megabytes, 100, TimeUnit.MILLISECONDS)) {
                if (cancelled.getAsBoolean()) {
                    throw new CancellationException();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private static Mistake tooSmall(String ruleId, String problem, long megabytes) {
        return new Mistake(
                "Rule %s %s, and Java has %,d MB. Set SLUICE_JAVA_OPTS=-Xmx%dg, or match fewer rows or columns."
                        .formatted(ruleId, problem, TOTAL, megabytes * 11 / 10 / 1024 + 1));
    }
}
