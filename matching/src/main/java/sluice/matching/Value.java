package sluice.matching;

/** One distinct value of a column. Its statistics are set once, while its table is built. */
final class Value {
    static final Value MISSING = new Value(new Token[0]);

    final Token[] tokens;
    /** Values are taken to be equal when these 64 bits are. */
    final long hash;
    /** A bit for each pair of neighbouring characters. */
    final long pairs;

    final int length;
    /** How surprising it is that another row has it by chance, given the one row at hand. */
    float bits;
    /** The same, given that both rows at hand have it. */
    float bitsIfShared;
    /** How many rows have it, in a table of one column. */
    int rows;

    Value(Token[] tokens) {
        this.tokens = tokens;
        long mixed = 0;
        long seen = 0;
        int characters = 0;
        for (Token token : tokens) {
            mixed = Token.mix(mixed, token.hash);
            characters += token.chars.length;
            int previous = 0;
            for (char c : token.chars) {
                seen |= 1L << (((previous * 521 + c) * 0x9E3779B9) >>> 26);
                previous = c;
            }
        }
        hash = mixed;
        pairs = seen;
        length = characters;
    }

    boolean missing() {
        return length == 0;
    }

    boolean looksLikeName() {
        return !missing() && tokens.length <= 2 && !tokens[0].numeric && !tokens[tokens.length - 1].numeric;
    }

    boolean looksLikeDate() {
        return length == 8 && tokens.length == 3 && tokens[0].numeric && tokens[2].numeric;
    }

    /** The share of the shorter value's character pairs that the other may have too. */
    float overlap(Value other) {
        return (float) Long.bitCount(pairs & other.pairs) / Math.min(Long.bitCount(pairs), Long.bitCount(other.pairs));
    }

    String text() {
        var text = new StringBuilder();
        for (Token token : tokens) {
            text.append(text.isEmpty() ? "" : " ").append(token.chars);
        }
        return text.toString();
    }
}
