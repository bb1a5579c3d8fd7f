package sluice.matching;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * How many threads a call may start. The call throws {@link CancellationException} soon after {@code cancelled} says so
 * or its thread is interrupted. {@code cancelled} is asked often, from every thread.
 */
public record Workers(int threads, BooleanSupplier cancelled) {
    public Workers {
        if (threads < 1) {
            throw new IllegalArgumentException("matching needs at least one thread");
        }
    }

    public static Workers of(int threads) {
        return new Workers(threads, () -> false);
    }

    public static Workers allCores() {
        return of(Runtime.getRuntime().availableProcessors());
    }

    void check() {
        if (Thread.currentThread().isInterrupted() || cancelled.getAsBoolean()) {
            throw new CancellationException("matching was cancelled");
        }
    }

    /** Runs a task on each number below {@code count}. Each thread gets a task of its own, which may hold buffers. */
    void each(int count, Supplier<IntConsumer> tasks) {
        int batch = Math.max(1, Math.min(256, count / (threads * 16)));
        var next = new AtomicInteger();
        Runnable loop = () -> {
            try {
                IntConsumer task = tasks.get();
                for (int from = next.getAndAdd(batch); from < count; from = next.getAndAdd(batch)) {
                    check();
                    for (int i = from; i < Math.min(count, from + batch); i++) {
                        task.accept(i);
                    }
                }
            } finally {
                next.set(count); // A failure stops the other threads.
            }
        };
        var others = new CompletableFuture<?>[Math.max(0, Math.min(threads, count) - 1)];
        Arrays.setAll(
                others, i -> CompletableFuture.runAsync(loop, work -> new Thread(work, "sluice-matching").start()));
        loop.run();
        try {
            CompletableFuture.allOf(others).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
