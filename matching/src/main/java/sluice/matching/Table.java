package sluice.matching;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The profiles of an {@link Encoding} as values and tokens that know how rare they are. */
final class Table {
    /** A value is a default if this many profiles have it, and it dwarfs the column's other values. */
    private static final int DEFAULT_COUNT = 100;

    private static final int DEFAULT_LEAD = 20;
    private static final double CATEGORY_COLLISION = 1.0 / 32;
    private static final int SAMPLE = 2000;

    final Encoding encoding;
    final Token[] tokens;
    final Value[][] profiles;
    final Lists rowsOfProfile;
    final Column[] columns;
    private final long text;

    /**
     * @param present how many profiles have a value
     * @param defaults how many profiles have a default, which is taken as missing
     * @param collision the chance that two profiles agree
     * @param bits the mean surprise of its values
     * @param names its values are mostly one or two words, with no digits, and are not categories
     * @param text how many characters it holds in all
     */
    record Column(
            int present,
            int distinct,
            int defaults,
            double collision,
            double bits,
            boolean names,
            boolean dates,
            long text) {
        /** Whether it holds a few categories, which identify nothing. */
        boolean categorical() {
            return collision > CATEGORY_COLLISION;
        }
    }

    /** @param findDefaults false for a lookup's input, which may well ask for one thing many times */
    Table(Encoding encoding, boolean findDefaults, Workers workers) {
        this.encoding = encoding;
        int width = encoding.codes.length;
        tokens = new Token[encoding.vocabulary.length];
        workers.each(tokens.length, () -> id -> tokens[id] = new Token(encoding.vocabulary[id], id));
        int[][] counts = new int[width][];
        workers.each(width, () -> column -> counts[column] = count(column, findDefaults));
        weighTokens(counts);
        columns = new Column[width];
        Value[][] values = new Value[width][];
        workers.each(width, () -> column -> values[column] = values(column, counts[column]));
        text = Arrays.stream(columns).mapToLong(Column::text).sum();
        profiles = new Value[encoding.codes[0].length][];
        workers.each(profiles.length, () -> profile -> {
            profiles[profile] = new Value[width];
            for (int column = 0; column < width; column++) {
                profiles[profile][column] = values[column][encoding.codes[column][profile]];
            }
        });
        rowsOfProfile = Lists.placesOf(encoding.profileOfRow, profiles.length);
        for (int profile = 0; width == 1 && profile < profiles.length; profile++) {
            if (!profiles[profile][0].missing()) {
                profiles[profile][0].rows = rowsOfProfile.size(profile);
            }
        }
    }

    int size() {
        return profiles.length;
    }

    /** The column's part of the table's text. */
    double part(int column) {
        return (double) columns[column].text() / Math.max(1, text);
    }

    /** Whether the column holds most of the text, as a product's name does beside its brand and price. */
    boolean isMain(int column) {
        return columns[column].text() * 2 > text;
    }

    Value[] row(int row) {
        return profiles[encoding.profileOfRow[row]];
    }

    /** How many profiles have each value; 0 for the missing value and for defaults. */
    private int[] count(int column, boolean findDefaults) {
        int[] counts = new int[encoding.spellings[column].count()];
        for (int code : encoding.codes[column]) {
            counts[code]++;
        }
        int present = encoding.codes[column].length - counts[0];
        counts[0] = 0;
        if (findDefaults && counts.length > DEFAULT_LEAD) {
            int[] sorted = counts.clone();
            Arrays.sort(sorted);
            long limit = Math.max(DEFAULT_COUNT, (long) DEFAULT_LEAD * sorted[sorted.length - 5]);
            int ordinary = present
                    - Arrays.stream(sorted, sorted.length - 5, sorted.length)
                            .filter(count -> count >= limit)
                            .sum();
            // In a column of categories, such as country, one value may rightly dwarf the rest.
            if (counts.length * 3L >= ordinary) {
                Arrays.setAll(counts, code -> counts[code] >= limit ? 0 : counts[code]);
            }
        }
        return counts;
    }

    /** A token's count is that of the column where it is most common, so that columns which repeat it add nothing. */
    private void weighTokens(int[][] counts) {
        int[] most = new int[tokens.length];
        for (int column = 0; column < counts.length; column++) {
            Lists spellings = encoding.spellings[column];
            int[] here = new int[tokens.length];
            for (int code = 0; code < spellings.count(); code++) {
                for (int i = spellings.starts[code]; i < spellings.starts[code + 1]; i++) {
                    int id = spellings.items[i];
                    here[id] += counts[column][code];
                    most[id] = Math.max(most[id], here[id]);
                }
            }
        }
        var rarity = new Rarity(most, encoding.codes[0].length);
        for (Token token : tokens) {
            token.count = most[token.id];
            token.weight = weight(token.count);
            token.bits = rarity.bits(token.count - 1, token.bits);
        }
    }

    float weight(int count) {
        return (float) Rarity.log2(1 + (encoding.codes[0].length + 10.0) / Math.max(1, count));
    }

    private Value[] values(int column, int[] counts) {
        Lists spellings = encoding.spellings[column];
        int present = Arrays.stream(counts).sum();
        var rarity = new Rarity(counts, present);
        var values = new Value[counts.length];
        double bits = 0;
        int names = 0;
        int dates = 0;
        long text = 0;
        for (int code = 0; code < counts.length; code++) {
            values[code] = counts[code] == 0 ? Value.MISSING : value(spellings, code, counts[code], rarity);
            bits += (double) counts[code] * values[code].bits;
            names += values[code].looksLikeName() ? counts[code] : 0;
            dates += values[code].looksLikeDate() ? counts[code] : 0;
            text += (long) counts[code] * values[code].length;
        }
        int defaults = (int) Arrays.stream(encoding.codes[column])
                        .filter(code -> code != 0)
                        .count()
                - present;
        columns[column] = new Column(
                present,
                counts.length - 1,
                defaults,
                rarity.collision(),
                bits / Math.max(1, present),
                names * 2L > present && rarity.collision() <= CATEGORY_COLLISION,
                dates * 2L > present,
                text);
        return values;
    }

    private Value value(Lists spellings, int code, int count, Rarity rarity) {
        var spelling = new Token[spellings.size(code)];
        double prior = 0;
        for (int i = 0; i < spelling.length; i++) {
            spelling[i] = tokens[spellings.items[spellings.starts[code] + i]];
            prior += spelling[i].bits;
        }
        var value = new Value(spelling);
        value.bits = rarity.bits(count - 1, prior);
        value.bitsIfShared = count == 1 ? value.bits : rarity.bits(count - 2, prior);
        return value;
    }

    /**
     * For each column, the part of its evidence that is its own: 1/2 each for a full name and for the first name and
     * surname that repeat it.
     */
    double[] shares() {
        double[] words = new double[columns.length];
        double[] copies = new double[columns.length];
        for (int profile = 0; profile < size(); profile += 1 + size() / SAMPLE) {
            Value[] values = profiles[profile];
            for (int column = 0; column < values.length; column++) {
                for (Token token : values[column].tokens) {
                    words[column] += token.weight;
                    copies[column] += token.weight * holders(values, token);
                }
            }
        }
        return IntStream.range(0, words.length)
                .mapToDouble(column -> words[column] == 0 ? 1 : words[column] / copies[column])
                .toArray();
    }

    private static int holders(Value[] values, Token token) {
        int holders = 0;
        for (Value value : values) {
            holders += Arrays.asList(value.tokens).contains(token) ? 1 : 0;
        }
        return holders;
    }
}
