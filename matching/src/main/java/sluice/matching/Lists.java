package sluice.matching;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Many lists of ints in one array: list {@code i} runs from {@code starts[i]} to {@code starts[i + 1]}. */
final class Lists {
    final int[] starts;
    final int[] items;

    Lists(int[] starts, int[] items) {
        this.starts = starts;
        this.items = items;
    }

    /** For each key below {@code count}, the places in {@code keys} that hold it. */
    static Lists placesOf(int[] keys, int count) {
        return new Lists(IntStream.rangeClosed(0, keys.length).toArray(), keys).inverted(count);
    }

    /** For each item below {@code count}, the lists that hold it, in order. */
    Lists inverted(int count) {
        int[] offsets = offsets(items, count);
        int[] next = offsets.clone();
        int[] owners = new int[items.length];
        for (int list = 0; list < count(); list++) {
            for (int i = starts[list]; i < starts[list + 1]; i++) {
                owners[next[items[i]]++] = list;
            }
        }
        return new Lists(offsets, owners);
    }

    /** A stable counting sort of {@code order} by {@code keys}, which are below {@code count}. */
    static int[] sorted(int[] order, int[] keys, int count) {
        int[] next = offsets(keys, count);
        int[] sorted = new int[order.length];
        for (int item : order) {
            sorted[next[keys[item]]++] = item;
        }
        return sorted;
    }

    private static int[] offsets(int[] keys, int count) {
        int[] offsets = new int[count + 1];
        for (int key : keys) {
            offsets[key + 1]++;
        }
        for (int key = 0; key < count; key++) {
            offsets[key + 1] += offsets[key];
        }
        return offsets;
    }

    int count() {
        return starts.length - 1;
    }

    int size(int list) {
        return starts[list + 1] - starts[list];
    }

    int[] get(int list) {
        return Arrays.copyOfRange(items, starts[list], starts[list + 1]);
    }

    static final class Builder {
        private final Ints starts = new Ints();
        private final Ints items = new Ints();

        Builder() {
            starts.add(0);
        }

        void add(int item) {
            items.add(item);
        }

        void endList() {
            starts.add(items.size());
        }

        Lists build() {
            return new Lists(starts.toArray(), items.toArray());
        }
    }
}
