package sluice.matching;

/** A word or a number. Its statistics are set once, while its table is built. */
final class Token {
    private static final float BITS_PER_LETTER = 2.7f;
    private static final float BITS_PER_DIGIT = 3.3f;
    /** A character of Chinese, Japanese or Korean says about as much as a syllable. */
    private static final float BITS_PER_SYLLABLE = 8;

    private static final long ROMAN = 1L << ('i' - 'a') | 1L << ('v' - 'a') | 1L << ('x' - 'a');

    final char[] chars;
    final long hash;
    /** A bit for each character, to rule out a likeness cheaply. */
    final long letters;

    final boolean numeric;
    /** Its place in the vocabulary of the table that is searched, or -1. */
    int id;

    int count;
    /** Its part in a similarity: rare tokens weigh more. */
    float weight;
    /** How surprising it is that another row has it by chance. */
    float bits;

    Token(String text, int id) {
        this.id = id;
        chars = text.toCharArray();
        long mixed = 0;
        long seen = 0;
        boolean digits = false;
        for (char c : chars) {
            mixed = mix(mixed, c);
            boolean digit = c >= '0' && c <= '9';
            seen |= 1L << (digit ? c - 21 : c - 'a');
            digits |= digit;
            bits += digit ? BITS_PER_DIGIT : c >= 0x2e80 ? BITS_PER_SYLLABLE : BITS_PER_LETTER;
        }
        hash = mixed;
        letters = seen;
        // Henry VII and Henry VIII differ as numbers do.
        numeric = digits || (chars.length > 1 && (seen & ~ROMAN) == 0);
    }

    static long mix(long hash, long next) {
        long mixed = (hash + next + 1) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }
}
