package sluice.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Times several ways of doing something in turn, so that a slow spell on the machine hits them all alike. */
final class Timing {
    private Timing() {}

    /** The median seconds of each, after one round that is not counted. */
    static List<Double> medians(int rounds, Runnable... ways) {
        double[][] seconds = new double[ways.length][rounds];
        for (int round = -1; round < rounds; round++) {
            for (int way = 0; way < ways.length; way++) {
                seconds[way][Math.max(round, 0)] = seconds(ways[way]);
            }
        }
        return Stream.of(seconds)
                .map(times -> Arrays.stream(times).sorted().toArray()[rounds / 2])
                .toList();
    }

    static double seconds(Runnable way) {
        long started = System.nanoTime();
        way.run();
        return (System.nanoTime() - started) / 1e9;
    }

    static Runnable process(String... command) {
        return () -> {
            try {
                Process process = new ProcessBuilder(command)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
                if (process.onExit().join().exitValue() != 0) {
                    throw new IllegalStateException(command[0] + " exited with " + process.exitValue());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
