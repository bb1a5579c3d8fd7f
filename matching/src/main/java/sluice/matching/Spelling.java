package sluice.matching;

import java.util.Arrays;

/** Edit distances, where a swap of neighbours is one edit, and shared 3-grams. One thread may use an instance. */
final class Spelling {
    /** The longest text whose positions fit the bits of a long. */
    static final int LONGEST = 64;

    private static final int ALPHABET = 1023;
    private static final int GRAM_BITS = 11;

    private final long[] positions = new long[ALPHABET + 1];
    private final int[] marks = new int[1 << GRAM_BITS];
    private int mark;
    private int shared;

    /** Hyyrö's bit-parallel method. {@code lengthA} is from 1 to {@link #LONGEST}. */
    int edits(char[] a, int lengthA, char[] b, int lengthB) {
        for (int i = 0; i < lengthA; i++) {
            positions[a[i] & ALPHABET] |= 1L << i;
        }
        long up = -1;
        long down = 0;
        long diagonal = 0;
        long previous = 0;
        int edits = lengthA;
        for (int j = 0; j < lengthB; j++) {
            long here = positions[b[j] & ALPHABET];
            diagonal = (((~diagonal & here) << 1) & previous) | (((here & up) + up) ^ up) | here | down;
            long more = down | ~(diagonal | up);
            long less = diagonal & up;
            edits += (int) ((more >>> (lengthA - 1) & 1) - (less >>> (lengthA - 1) & 1));
            more = more << 1 | 1;
            up = less << 1 | ~(diagonal | more);
            down = more & diagonal;
            previous = here;
        }
        for (int i = 0; i < lengthA; i++) {
            positions[a[i] & ALPHABET] = 0;
        }
        return edits;
    }

    /** The edits between two tokens, or any number above {@code limit} if there are more than that. */
    int edits(Token a, Token b, int limit) {
        int least = Math.max(
                Math.abs(a.chars.length - b.chars.length),
                Math.max(Long.bitCount(a.letters & ~b.letters), Long.bitCount(b.letters & ~a.letters)));
        return least > limit || Math.max(a.chars.length, b.chars.length) > LONGEST
                ? limit + 1
                : edits(a.chars, a.chars.length, b.chars, b.chars.length);
    }

    /** The cosine of two values' sets of 3-grams. */
    float sharedGrams(Value a, Value b) {
        if (mark > Integer.MAX_VALUE - 4) {
            Arrays.fill(marks, 0);
            mark = 0;
        }
        mark += 2;
        shared = 0;
        double sizes = (double) markGrams(a, mark) * markGrams(b, mark + 1);
        return (float) (shared / Math.sqrt(sizes));
    }

    /** Gives the number of distinct grams, and counts those that the value before it marked. */
    private int markGrams(Value value, int own) {
        int distinct = 0;
        long window = 0;
        for (Token token : value.tokens) {
            for (int i = 0; i <= token.chars.length; i++) {
                window = window << 21 | (i < token.chars.length ? token.chars[i] : 0);
                int slot = (int) (((window << 1) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - GRAM_BITS));
                distinct += marks[slot] == own ? 0 : 1;
                shared += own > mark && marks[slot] == mark ? 1 : 0;
                marks[slot] = own;
            }
        }
        return distinct;
    }

    /** Whether a word is the start of another (corp), or its first letter and some of its consonants (blvd). */
    static boolean abbreviates(char[] brief, char[] full) {
        if (brief.length >= full.length || brief[0] != full[0]) {
            return false;
        }
        if (Arrays.mismatch(brief, full) == brief.length) {
            return true;
        }
        int found = 1;
        for (int i = 1; i < full.length && found < brief.length; i++) {
            found += full[i] == brief[found] && "aeiou".indexOf(full[i]) < 0 ? 1 : 0;
        }
        return found == brief.length;
    }
}
