package sluice.matching;

import java.util.Arrays;

/** Edit distances, where a swap of neighbours is one edit. One thread may use an instance. */
final class Spelling {
    /** The longest text whose positions fit the bits of a long. */
    static final int LONGEST = 64;

    private static final int ALPHABET = 2047;

    private final long[] positions = new long[ALPHABET + 1];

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
