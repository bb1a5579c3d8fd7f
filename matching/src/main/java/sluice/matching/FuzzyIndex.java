package sluice.matching;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A reference table made ready for {@link Lookup}. It does not change, and threads may share it. */
public final class FuzzyIndex {
    /** Raised whenever the stored form changes, or the way text is normalised. */
    public static final int VERSION = 1;

    private static final int FINDER_BUDGET = 20_000;

    private final Normalization normalization;
    private final Table table;
    private final TokenIndex tokens;
    private final double[] shares;
    private final Dictionary vocabulary = new Dictionary();
    /** An open-addressed table of profiles, each plus one, by their hashes. */
    private final int[] slots;

    FuzzyIndex(Encoding encoding, Normalization normalization, Workers workers) {
        this.normalization = normalization;
        table = new Table(encoding, true, workers);
        tokens = new TokenIndex(table);
        shares = table.shares();
        Arrays.stream(encoding.vocabulary).forEach(vocabulary::add);
        slots = new int[Integer.highestOneBit(table.size() + 1) * 4];
        for (int profile = 0; profile < table.size(); profile++) {
            slots[slot(table.profiles[profile])] = profile + 1;
        }
    }

    public static FuzzyIndex of(Rows reference, Normalization normalization, Workers workers) {
        return new FuzzyIndex(Encoding.of(reference, normalization, workers), normalization, workers);
    }

    public static FuzzyIndex of(List<String> texts) {
        return of(Rows.of(texts), Normalization.DEFAULT, Workers.of(1));
    }

    public int size() {
        return table.encoding.profileOfRow.length;
    }

    /** Gives, for a text, up to so many rows that may be like it, unranked. One thread may use the function. */
    public Function<String, IntStream> finder(int limit) {
        TokenIndex.Searcher searcher = tokens.new Searcher();
        Workers alone = Workers.of(1);
        return text -> {
            Value[] query = prepare(Rows.of(List.of(text)), alone).profiles[0];
            return IntStream.concat(
                            IntStream.of(searcher.search(query, limit, FINDER_BUDGET, token -> true)),
                            IntStream.of(searcher.nearWhole(query)))
                    .distinct()
                    .flatMap(profile -> IntStream.of(table.rowsOfProfile.get(profile)));
        };
    }

    /** Writes the index, the reference's normalised values included, and leaves the stream open. */
    public void write(OutputStream stream) throws IOException {
        IndexFormat.write(table.encoding, normalization, stream);
    }

    /** @throws IOException also if the bytes are damaged or of another {@link #VERSION}: build the index again */
    public static FuzzyIndex read(InputStream stream) throws IOException {
        return read(stream, Workers.of(1));
    }

    public static FuzzyIndex read(InputStream stream, Workers workers) throws IOException {
        return IndexFormat.read(stream, workers);
    }

    /** The input as a table whose rarities are the reference's, so that a similarity does not depend on the other inputs. */
    Table prepare(Rows input, Workers workers) {
        if (input.columns() != shares.length) {
            throw new IllegalArgumentException(
                    "the input has " + input.columns() + " columns and the reference " + shares.length);
        }
        var asked = new Table(Encoding.of(input, normalization, workers), false, workers);
        for (Token token : asked.tokens) {
            token.id = vocabulary.find(asked.encoding.vocabulary[token.id]);
            token.count = token.id < 0 ? 0 : table.tokens[token.id].count;
            token.weight = table.weight(token.count);
            token.bits = token.id < 0 ? Float.MAX_VALUE : table.tokens[token.id].bits;
        }
        for (Value[] profile : asked.profiles) {
            for (Value value : profile) {
                if (!value.missing()) {
                    value.bits = Float.MAX_VALUE;
                    value.bitsIfShared = Float.MAX_VALUE;
                }
            }
        }
        return asked;
    }

    /** The reference profile that equals this one, or -1. */
    int find(Value[] profile) {
        return slots[slot(profile)] - 1;
    }

    private int slot(Value[] profile) {
        long hash = hash(profile);
        int slot = (int) hash & (slots.length - 1);
        while (slots[slot] != 0 && hash(table.profiles[slots[slot] - 1]) != hash) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private static long hash(Value[] profile) {
        long hash = 0;
        for (Value value : profile) {
            hash = Token.mix(hash, value.hash);
        }
        return hash;
    }

    Table table() {
        return table;
    }

    TokenIndex tokens() {
        return tokens;
    }

    double[] shares() {
        return shares;
    }
}
