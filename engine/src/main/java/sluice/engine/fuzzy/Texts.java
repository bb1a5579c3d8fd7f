package sluice.engine.fuzzy;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A list of short texts in one buffer, in a third of the memory that strings would take. */
final class Texts {
    private final StringBuilder characters = new StringBuilder();
    private final BitSet nulls = new BitSet();
    private int[] ends = new int[64];
    private int size;

    void add(@Nullable String text) {
        if (size == ends.length) {
            ends = Arrays.copyOf(ends, 2 * size);
        }
        nulls.set(size, text == null);
        ends[size++] = characters.append(text == null ? "" : text).length();
    }

    @Nullable
    String get(int index) {
        return nulls.get(index) ? null : characters.substring(index == 0 ? 0 : ends[index - 1], ends[index]);
    }

    int size() {
        return size;
    }
}
