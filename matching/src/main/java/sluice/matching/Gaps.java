package sluice.matching;

import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Finds the texts that equal a given one but for one stretch. Each is filed three times, each time with another third
 * left out. Where 3-grams are common, as among a million names, the other two thirds are still rare.
 */
final class Gaps {
    private static final int PARTS = 3;
    private static final int SHORTEST = 5;

    /** More texts than this under one key are a series, such as of codes, in which a gap tells nothing. */
    private static final int CROWD = 200;

    private final int shift;
    private final Lists postings;

    /** @param text each item's letters. One that is too short or too long is left out. */
    Gaps(int items, IntFunction<char[]> text) {
        shift = Integer.numberOfLeadingZeros(items * PARTS + 1024);
        var keys = new Lists.Builder();
        for (int item = 0; item < items; item++) {
            char[] chars = text.apply(item);
            eachKey(chars, chars.length, keys::add);
            keys.endList();
        }
        postings = keys.build().inverted(1 << (Integer.SIZE - shift));
    }

    /** Gives each item that may be a letter longer or shorter and otherwise differ in one stretch. Some are there by chance. */
    void near(char[] chars, IntConsumer found) {
        for (int length = chars.length - 1; length <= chars.length + 1; length++) {
            eachKey(chars, length, key -> {
                for (int i = postings.starts[key]; postings.size(key) <= CROWD && i < postings.starts[key + 1]; i++) {
                    found.accept(postings.items[i]);
                }
            });
        }
    }

    /** The keys that a text of this length has, if it starts and ends as these letters do. */
    private void eachKey(char[] chars, int length, IntConsumer action) {
        for (int part = 0; part < PARTS && length >= SHORTEST && length <= Spelling.LONGEST; part++) {
            long hash = (long) length * PARTS + part;
            // The gaps overlap by a letter, so that a swap of neighbours falls within one.
            int head = part * length / PARTS;
            int tail = Math.max(0, length - (part + 1) * length / PARTS - 1);
            for (int i = 0; i < head + tail; i++) {
                hash = hash * 0x100000001B3L + chars[i < head ? i : chars.length - 1 - (i - head)];
            }
            action.accept((int) Token.mix(2, hash) >>> shift);
        }
    }
}
