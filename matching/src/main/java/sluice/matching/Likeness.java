package sluice.matching;

/** Compares two values by pairing off their tokens, and holds the outcome. One thread may use an instance. */
final class Likeness {
    /** Tokens past this many are left out, which bounds the time for a long text. */
    static final int MOST_TOKENS = 64;
    /** Many tokens lie one edit from a given one, so each edit makes a chance likeness this much less surprising. */
    private static final float BITS_PER_EDIT = 3;

    /** The part of the similarity that comes from 3-grams, which see likeness across the borders of tokens. */
    private static final float GRAM_PART = 0.25f;

    /** A word in this many rows is taken to be a real one. */
    private static final int ESTABLISHED = 3;

    private static final float ALMOST = 0.99f;

    Level level = Level.MISSING;
    float similarity;
    /** How surprising so much likeness is between unrelated rows. */
    float bits;

    private final Spelling spelling = new Spelling();
    private final char[] joinedA = new char[Spelling.LONGEST];
    private final char[] joinedB = new char[Spelling.LONGEST];
    private long openA;
    private long openB;
    private float agreed;
    private float paired;
    private boolean rival;
    private boolean loose;

    void compare(Value a, Value b) {
        if (a.missing() || b.missing()) {
            set(Level.MISSING, 0, 0);
        } else if (a.hash == b.hash) {
            set(Level.EQUAL, 1, Math.min(a.bitsIfShared, b.bitsIfShared));
        } else if (a.hash < b.hash) { // Pairing is greedy, so a fixed order keeps it symmetric.
            align(a, b);
        } else {
            align(b, a);
        }
    }

    private void set(Level kind, float alike, float surprise) {
        level = kind;
        similarity = alike;
        bits = surprise;
    }

    private void align(Value a, Value b) {
        openA = -1L >>> (MOST_TOKENS - Math.min(MOST_TOKENS, a.tokens.length));
        openB = -1L >>> (MOST_TOKENS - Math.min(MOST_TOKENS, b.tokens.length));
        agreed = 0;
        paired = 0;
        bits = 0;
        rival = Math.max(a.tokens.length, b.tokens.length) > MOST_TOKENS;
        loose = false;
        pairEqual(a.tokens, b.tokens);
        // 2001-02-03 is not 2001-03-02.
        rival |= openA == 0 && openB == 0 && a.tokens[0].numeric && b.tokens[0].numeric;
        for (long rest = openA; rest != 0 && openB != 0; rest &= rest - 1) {
            pairNearest(a.tokens, Long.numberOfTrailingZeros(rest), b.tokens);
        }
        similarity = Math.min(
                ALMOST,
                agreed / (float) Math.sqrt((paired + weight(a.tokens, openA)) * (paired + weight(b.tokens, openB))));
        if (loose || (openA != 0 && openB != 0)) {
            level = similarity >= 0.6 ? Level.PARTLY : similarity >= 0.3 ? Level.FAINTLY : Level.DIFFERENT;
        } else {
            level = rival ? Level.RIVAL : openA == openB ? Level.SLIP : Level.SHORTER;
        }
        float whole = Math.min(a.bits, b.bits);
        bits = level == Level.DIFFERENT ? 0 : Math.min(bits, level == Level.SLIP ? whole : whole * similarity);
        if (level != Level.SLIP && a.tokens.length + b.tokens.length > 2) {
            similarity += GRAM_PART * (Math.min(ALMOST, spelling.sharedGrams(a, b)) - similarity);
            compareJoined(a, b, whole);
        }
    }

    private void pairEqual(Token[] a, Token[] b) {
        for (long restA = openA; restA != 0; restA &= restA - 1) {
            int i = Long.numberOfTrailingZeros(restA);
            for (long restB = openB; restB != 0; restB &= restB - 1) {
                int j = Long.numberOfTrailingZeros(restB);
                if (a[i].hash == b[j].hash) {
                    pair(i, j, (weightAt(a, i) + weightAt(b, j)) / 2, 1, a[i].bits);
                    break;
                }
            }
        }
    }

    private void pairNearest(Token[] a, int i, Token[] b) {
        Token token = a[i];
        int nearest = -1;
        float best = 0;
        int fewest = 0;
        for (long rest = openB; rest != 0; rest &= rest - 1) {
            int j = Long.numberOfTrailingZeros(rest);
            int longer = Math.max(token.chars.length, b[j].chars.length);
            boolean numeric = token.numeric || b[j].numeric;
            int limit = longer < 3 ? 0 : numeric ? Math.min(2, longer / 3) : longer / 2;
            int edits = spelling.edits(token, b[j], limit);
            float alike = edits > limit ? 0 : (1 - (float) edits / longer) * (numeric ? numberLikeness(a) : 1);
            if (!numeric
                    && edits > slips(longer)
                    && (Spelling.abbreviates(token.chars, b[j].chars)
                            || Spelling.abbreviates(b[j].chars, token.chars))) {
                alike = 0.6f + 0.3f * Math.min(token.chars.length, b[j].chars.length) / longer;
                edits = 0;
            }
            if (alike > best) {
                nearest = j;
                best = alike;
                fewest = edits;
            }
        }
        if (nearest >= 0) {
            Token other = b[nearest];
            boolean far = fewest > slips(Math.max(token.chars.length, other.chars.length));
            loose |= far;
            rival |= token.numeric || other.numeric || (fewest > 0 && bothEstablished(token, other));
            float surprise = Math.min(token.bits, other.bits)
                    - (fewest == 1 && stray(token, other) ? 0 : BITS_PER_EDIT * Math.max(1, fewest));
            pair(
                    i,
                    nearest,
                    Math.min(weightAt(a, i), weightAt(b, nearest)),
                    far ? best * best * best : best,
                    Math.max(0, surprise));
        }
    }

    /** A number that stands alone may be mistyped. Among words it is a size, a year or a rank, and near is not alike. */
    private static float numberLikeness(Token[] tokens) {
        for (Token token : tokens) {
            if (!token.numeric) {
                return 0.3f;
            }
        }
        return 0.8f;
    }

    /** How many edits can pass for typing errors in a word of this length. */
    private static int slips(int length) {
        return length < 3 ? 0 : length < 8 ? 1 : 2;
    }

    /** A typing error is much rarer than the word that was meant. */
    private static boolean bothEstablished(Token a, Token b) {
        int rarer = Math.min(a.count, b.count);
        return rarer >= ESTABLISHED && rarer * 30L >= Math.max(a.count, b.count);
    }

    /** A word seen once or twice, an edit away from a common one, is that word misspelt, and as good as it. */
    private static boolean stray(Token a, Token b) {
        return !a.numeric
                && !b.numeric
                && Math.min(a.count, b.count) < ESTABLISHED
                && Math.max(a.count, b.count) >= ESTABLISHED;
    }

    private void pair(int i, int j, float weight, float alike, float surprise) {
        openA &= ~(1L << i);
        openB &= ~(1L << j);
        paired += weight;
        agreed += weight * alike;
        bits += surprise;
    }

    /** Rare tokens weigh more, and so do early ones: a name tends to come before what qualifies it. */
    private static float weightAt(Token[] tokens, int place) {
        return tokens[place].weight * (float) Math.sqrt(tokens[place].weight) / (10 + place);
    }

    private static float weight(Token[] tokens, long which) {
        float weight = 0;
        for (long rest = which; rest != 0; rest &= rest - 1) {
            weight += weightAt(tokens, Long.numberOfTrailingZeros(rest));
        }
        return weight;
    }

    /** Catches what tokens hide: words that were split or run together, and an edit in a short token. */
    private void compareJoined(Value a, Value b, float whole) {
        int longer = Math.max(a.length, b.length);
        int limit = Math.min(2, longer / 5);
        if (longer > Spelling.LONGEST
                || Math.abs(a.length - b.length) > limit
                || (a.overlap(b) < 0.5 && Math.abs(a.tokens.length - b.tokens.length) != 1)) {
            return;
        }
        boolean numeric = join(a, joinedA);
        numeric |= join(b, joinedB);
        int edits = spelling.edits(joinedA, a.length, joinedB, b.length);
        if (edits <= limit) {
            boolean respaced = a.tokens.length != b.tokens.length && level != Level.SHORTER;
            Level kind = level == Level.SHORTER ? level : Level.RIVAL;
            if (edits == 0 || (edits == 1 && respaced && !numeric)) {
                kind = Level.SLIP;
            } else if (edits == 2 && !respaced) {
                kind = level == Level.DIFFERENT ? Level.FAINTLY : level;
            }
            float alike = 1 - (edits + 0.5f) / longer;
            set(
                    kind,
                    Math.min(ALMOST, Math.max(similarity, respaced || edits == 0 ? alike : (alike + similarity) / 2)),
                    Math.max(bits, whole - BITS_PER_EDIT * (edits + (numeric ? edits : 0))));
        }
    }

    private static boolean join(Value value, char[] joined) {
        int at = 0;
        boolean numeric = false;
        for (Token token : value.tokens) {
            System.arraycopy(token.chars, 0, joined, at, token.chars.length);
            at += token.chars.length;
            numeric |= token.numeric;
        }
        return numeric;
    }
}
