package sluice.engine.knowledge;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sluice.matching.FuzzyIndex;
import sluice.matching.Normalization;

/** Spellings, each with the value that it stands for, in which to find what another spelling may have meant. */
final class Lexicon {
    /** Punctuation counts, or C, C# and C++ would be one value. */
    private static final Normalization FOLDING = new Normalization(true, true, true, false, "");

    /** What tells values apart however alike they are otherwise: numerals, single letters, initials and signs. */
    private static final Pattern MARK =
            Pattern.compile("\\p{N}+|(?<![\\p{L}'])(\\p{L}{1,2}|[ivx]+)(?![\\p{L}'])|[+#<>]|-(?=\\d|$)");

    private static final int LONGEST_CODE = 4;
    private static final int LONGEST_TEXT = 500;
    private static final int CANDIDATES = 20;

    /** Up to this many spellings are all compared, which misses none and costs less than the index. */
    private static final int FEW = 200;

    private final Map<String, Set<String>> meanings = new TreeMap<>();
    private List<String> spellings = List.of();
    private @Nullable Function<String, IntStream> finder;

    /** Why a likeness is not enough to act on. */
    enum Doubt {
        RIVAL("between two values"),
        MARKS("similar, but a numeral, sign or short word differs"),
        CODE("similar, but a short code");

        final String reason;

        Doubt(String reason) {
            this.reason = reason;
        }
    }

    record Guess(String value, double similarity, @Nullable Doubt doubt) {
        double confidence() {
            return doubt == null ? similarity : similarity / 2;
        }

        String reason() {
            return doubt == null ? "similar to a known value" : doubt.reason;
        }
    }

    private record Near(String spelling, String value, int edits) {}

    static String fold(String text) {
        return FOLDING.apply(text);
    }

    /** All spellings must be added before the first guess. */
    void add(String spelling, String value) {
        meanings.computeIfAbsent(fold(spelling), key -> new TreeSet<>()).add(value);
    }

    /** What the text stands for when case, accents and spacing are ignored. */
    Set<String> meaningsOf(String text) {
        return meanings.getOrDefault(fold(text), Set.of());
    }

    /**
     * @param real the values that count at all
     * @param allowed those of them that may be guessed; the others are still rivals
     */
    Optional<Guess> guess(String text, double minSimilarity, Predicate<String> real, Predicate<String> allowed) {
        String folded = fold(text);
        if (folded.length() > LONGEST_TEXT) {
            return Optional.empty();
        }
        List<Near> near = candidates(folded).stream()
                .filter(spelling -> spelling.length() <= LONGEST_TEXT)
                .flatMap(spelling -> {
                    int edits = edits(folded, spelling);
                    return requireNonNull(meanings.get(spelling)).stream()
                            .filter(real)
                            .map(value -> new Near(spelling, value, edits));
                })
                .sorted(Comparator.comparing(Near::edits)
                        .thenComparing(Near::value)
                        .thenComparing(Near::spelling))
                .toList();
        return near.stream()
                .filter(one -> similarity(folded, one) >= minSimilarity && allowed.test(one.value()))
                .findFirst()
                .map(best -> new Guess(best.value(), similarity(folded, best), doubt(folded, best, near)));
    }

    private List<String> candidates(String folded) {
        if (spellings.isEmpty()) {
            spellings = List.copyOf(meanings.keySet());
            finder = spellings.size() > FEW ? FuzzyIndex.of(spellings).finder(CANDIDATES) : null;
        }
        return finder == null
                ? spellings
                : finder.apply(folded).mapToObj(spellings::get).toList();
    }

    private static @Nullable Doubt doubt(String folded, Near best, List<Near> near) {
        if (near.stream()
                .anyMatch(other ->
                        !other.value().equals(best.value()) && other.edits() < Math.max(1, 2 * best.edits()))) {
            return Doubt.RIVAL;
        } else if (!marks(folded).equals(marks(best.spelling()))) {
            return Doubt.MARKS;
        }
        return Math.max(folded.length(), best.spelling().length()) <= LONGEST_CODE ? Doubt.CODE : null;
    }

    private static List<String> marks(String folded) {
        return MARK.matcher(folded).results().map(mark -> mark.group()).toList();
    }

    /** Rounded, so that one edit in five is exactly 0.8. */
    private static double similarity(String folded, Near near) {
        return Math.round(1e4
                        - 1e4
                                * near.edits()
                                / Math.max(
                                        1,
                                        Math.max(
                                                folded.length(), near.spelling().length())))
                / 1e4;
    }

    /** Insertions, deletions, replacements and swaps of neighbours. */
    private static int edits(String a, String b) {
        int[][] rows = new int[3][b.length() + 1];
        Arrays.setAll(rows[0], j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int[] row = rows[i % 3];
            int[] above = rows[(i - 1) % 3];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                row[j] = Math.min(
                        Math.min(row[j - 1], above[j]) + 1,
                        above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], rows[(i - 2) % 3][j - 2] + 1);
                }
            }
        }
        return rows[a.length() % 3][b.length()];
    }
}
