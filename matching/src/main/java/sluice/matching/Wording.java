package sluice.matching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Tells a difference that is plainly an accident from one that may be meant. One thread may use an instance. */
final class Wording {
    /** Words that are added to a name or left off at will. A small table cannot show which those are. */
    private static final Set<String> FILLERS = Set.of(("the and of mr mrs ms dr co company corp corporation inc "
                    + "incorporated ltd limited llc llp plc gmbh ag sa sarl bv nv pty")
            .split(" "));

    enum Change {
        /** Spacing, order, fillers, abbreviations and plain typing errors. */
        PLAIN,
        /** A word on one side alone, or another number. */
        EXTRA,
        /** A slip that may be another word: Mark for Mary. */
        RESPELT,
        /** Another word in an otherwise like value: North for South. */
        REPLACED,
        /** No word is shared. */
        WHOLE
    }

    private final Likeness likeness = new Likeness();
    private final Spelling spelling = new Spelling();

    /** @param alone no other column is there to bear the values out */
    Change between(Value a, Value b, boolean alone) {
        likeness.compare(a, b);
        List<Token> restA = words(a);
        List<Token> restB = words(b);
        if ((likeness.level == Level.SLIP && a.tokens.length != b.tokens.length)
                || joined(restA).equals(joined(restB))) {
            return Change.PLAIN;
        }
        int words = restA.size();
        boolean bare = alone && words == 1;
        restA.removeIf(word -> removeFirst(restB, other -> word.hash == other.hash));
        restA.removeIf(word -> removeFirst(restB, other -> accident(word, other, bare)));
        if (restA.isEmpty() && restB.isEmpty()) {
            return Change.PLAIN;
        }
        if (restA.size() == words && likeness.level.compareTo(Level.PARTLY) > 0) {
            return Change.WHOLE;
        }
        return restA.stream().allMatch(word -> word.numeric) || restB.stream().allMatch(word -> word.numeric)
                ? Change.EXTRA
                : likeness.level.conflicts() ? Change.REPLACED : Change.RESPELT;
    }

    private static boolean removeFirst(List<Token> words, Predicate<Token> test) {
        return words.stream().filter(test).findFirst().map(words::remove).orElse(false);
    }

    private static List<Token> words(Value value) {
        List<Token> all = Arrays.asList(value.tokens).subList(0, Math.min(value.tokens.length, Likeness.MOST_TOKENS));
        List<Token> words = new ArrayList<>(all);
        words.removeIf(word -> FILLERS.contains(new String(word.chars)));
        return words.isEmpty() ? new ArrayList<>(all) : words;
    }

    private static String joined(List<Token> words) {
        var text = new StringBuilder();
        words.forEach(word -> text.append(word.chars));
        return text.toString();
    }

    /**
     * A letter dropped, added or swapped seldom makes another word. A changed letter often does in a short word (Iraq)
     * or at the start (Gambia), and so do two edits (Austria) and a short ending (Danielle).
     */
    private boolean accident(Token a, Token b, boolean bare) {
        char[] brief = a.chars.length < b.chars.length ? a.chars : b.chars;
        char[] full = a.chars.length < b.chars.length ? b.chars : a.chars;
        if (a.numeric || b.numeric || full.length < 4) {
            return !a.numeric && !b.numeric && brief.length == 1 && full.length == 3 && brief[0] == full[0];
        }
        if ((brief.length <= 3 || full.length - brief.length >= 3) && Spelling.abbreviates(brief, full)) {
            return true;
        }
        int edits = spelling.edits(a, b, 2);
        if (edits != 1) {
            return edits == 2 && full.length >= 10;
        }
        return brief.length < full.length
                || a.letters == b.letters
                || (brief[0] == full[0] && full.length >= (bare ? 8 : 5));
    }
}
