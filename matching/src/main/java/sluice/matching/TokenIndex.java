package sluice.matching;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the profiles that share rare tokens with a query, and reaches misspelt tokens through their 3-grams. */
final class TokenIndex {
    private static final int VARIANTS = 10;
    private static final int GRAM_BUDGET = 4000;

    private final Table table;
    private final Lists postings;
    private final float[] norms;
    private @Nullable Grams grams;
    private @Nullable Gaps wholes;

    TokenIndex(Table table) {
        this.table = table;
        norms = new float[table.size()];
        var tokens = new Lists.Builder();
        int[] lastHolder = new int[table.tokens.length];
        Arrays.fill(lastHolder, -1);
        for (int profile = 0; profile < norms.length; profile++) {
            norms[profile] = list(profile, tokens, lastHolder);
        }
        postings = tokens.build().inverted(table.tokens.length);
    }

    private float list(int profile, Lists.Builder tokens, int[] lastHolder) {
        float weight = 1;
        for (Value value : table.profiles[profile]) {
            for (Token token : value.tokens) {
                if (lastHolder[token.id] != profile) {
                    lastHolder[token.id] = profile;
                    tokens.add(token.id);
                    weight += token.weight;
                }
            }
        }
        tokens.endList();
        return (float) (1 / Math.sqrt(weight));
    }

    /** Built on first use, because rows with many tokens are found without it. */
    private synchronized Grams grams() {
        if (grams == null) {
            grams = new Grams(table.tokens);
        }
        return grams;
    }

    private synchronized Gaps wholes() {
        if (wholes == null) {
            wholes = new Gaps(table.size(), profile -> joined(table.profiles[profile]));
        }
        return wholes;
    }

    /** A short row's letters, without the breaks between its words, since a slip may make or remove one. */
    private static char[] joined(Value[] profile) {
        var letters = new StringBuilder();
        for (int column = 0; column < profile.length && tokenCount(profile) <= Candidates.FEW_TOKENS; column++) {
            for (Token token : profile[column].tokens) {
                letters.append(token.chars);
            }
        }
        return letters.toString().toCharArray();
    }

    private static final class Grams {
        private final int shift;
        private final Lists postings;
        private final float[] norms;
        private final Gaps gaps;
        private final AtomicReferenceArray<int @Nullable []> variants;

        Grams(Token[] tokens) {
            shift = Math.max(12, Integer.numberOfLeadingZeros(tokens.length * 16 + 16));
            norms = new float[tokens.length];
            variants = new AtomicReferenceArray<>(tokens.length);
            gaps = new Gaps(tokens.length, id -> tokens[id].chars);
            var lists = new Lists.Builder();
            for (Token token : tokens) {
                each(token, lists::add);
                lists.endList();
                norms[token.id] = 1f / (token.chars.length + 8);
            }
            postings = lists.build().inverted(1 << (32 - shift));
        }

        /** The 3-grams, padded at both ends. A swap of neighbours spoils four, so the sorted letters are a key too. */
        void each(Token token, IntConsumer action) {
            long window = 0;
            int length = Math.min(token.chars.length, Spelling.LONGEST);
            for (int i = 0; i < length + 2; i++) {
                window = (window << 16 | (i < length ? token.chars[i] : 0)) & 0xffffffffffffL;
                action.accept((int) Token.mix(0, window) >>> shift);
            }
            action.accept((int) Token.mix(1, token.letters) >>> shift);
        }
    }

    /** One thread's way into the index. */
    final class Searcher {
        private final Tally tally = new Tally(postings, norms);
        private final Spelling spelling = new Spelling();
        private final Ints asked = new Ints();
        private @Nullable Tally gramTally;

        /** The best profiles, after reading at most {@code budget} postings. Tokens that are {@code doubted} also stand for their likes. */
        int[] search(Value[] query, int limit, int budget, Predicate<Token> doubted) {
            asked.clear();
            for (Value value : query) {
                for (Token token : value.tokens) {
                    if (token.id >= 0) {
                        ask(token.id, token.weight);
                    }
                }
            }
            for (Value value : query) {
                for (Token token : value.tokens) {
                    if (doubted.test(token)) {
                        for (int id : variants(token)) {
                            Token variant = table.tokens[id];
                            ask(id, Math.min(token.weight, variant.weight) * likeness(token, variant));
                        }
                    }
                }
            }
            return tally.best(limit, budget);
        }

        /** The profiles whose letters are within two edits of a short query's, in one place. */
        int[] nearWhole(Value[] query) {
            char[] letters = joined(query);
            var found = new Ints();
            if (letters.length > 0 && letters.length <= Spelling.LONGEST) {
                wholes().near(letters, profile -> {
                    char[] other = joined(table.profiles[profile]);
                    if (spelling.edits(letters, letters.length, other, other.length) <= 2) {
                        found.add(profile);
                    }
                });
            }
            return found.toArray();
        }

        private void ask(int id, float weight) {
            for (int i = Math.max(0, asked.size() - 64); i < asked.size(); i++) {
                if (asked.get(i) == id) {
                    return;
                }
            }
            asked.add(id);
            tally.add(id, weight);
        }

        private int[] variants(Token token) {
            Grams index = grams();
            int[] known = token.id < 0 ? null : index.variants.get(token.id);
            if (known != null) {
                return known;
            }
            Tally shared = gramTally == null ? new Tally(index.postings, index.norms) : gramTally;
            gramTally = shared;
            index.each(token, gram -> shared.add(gram, 1));
            var found = IntStream.builder();
            Arrays.stream(shared.best(VARIANTS * 4, GRAM_BUDGET)).forEach(found);
            index.gaps.near(token.chars, found);
            int[] near = found.build().distinct().toArray();
            long[] ranked = new long[near.length];
            int count = 0;
            for (int id : near) {
                float alike = id == token.id ? 0 : likeness(token, table.tokens[id]);
                if (alike > 0) {
                    // Of equally near tokens, the most common is the likeliest to have been meant.
                    ranked[count++] = (long) (1e4 * (1 - alike) + 50 * table.tokens[id].weight) << 32 | id;
                }
            }
            Arrays.sort(ranked, 0, count);
            int[] variants = new int[Math.min(count, VARIANTS)];
            Arrays.setAll(variants, i -> (int) ranked[i]);
            if (token.id >= 0) {
                index.variants.set(token.id, variants);
            }
            return variants;
        }

        private float likeness(Token token, Token variant) {
            int longer = Math.max(token.chars.length, variant.chars.length);
            int limit = longer * 3 / 5;
            int edits = spelling.edits(token, variant, limit);
            return edits > limit ? 0 : 1 - (float) edits / longer;
        }
    }

    static int tokenCount(Value[] profile) {
        int count = 0;
        for (Value value : profile) {
            count += value.tokens.length;
        }
        return count;
    }
}
