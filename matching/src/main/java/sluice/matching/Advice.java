package sluice.matching;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A column that does little for the matching, or a want of evidence. The message holds no values. It reads on from the
 * column's name, or is a sentence if the column is {@link #NO_COLUMN}.
 */
public record Advice(int column, Kind kind, String message) {
    public static final int NO_COLUMN = -1;

    public enum Kind {
        EMPTY,
        MOSTLY_EMPTY,
        CONSTANT,
        PLACEHOLDERS,
        NEVER_AGREES,
        PRIORS,
        CLOSE_PAIRS
    }

    /**
     * @param guessed how many inexact matches were made
     * @param left the similarities of the close pairs that were not matched
     */
    static List<Advice> onEvidence(int guessed, Doubts doubts, DoubleSummaryStatistics left) {
        List<Advice> advice = new ArrayList<>();
        if (guessed > 0 && doubts.plain() <= Doubts.FEW) {
            advice.add(new Advice(
                    NO_COLUMN,
                    Kind.PRIORS,
                    "There are too few inexact matches to learn from, so built-in assumptions judged them. "
                            + "Check them, or set min_similarity or a policy."));
        }
        // A few near misses beside many matches are the usual price of caution.
        if (left.getCount() * 10 > guessed) {
            advice.add(new Advice(
                    NO_COLUMN,
                    Kind.CLOSE_PAIRS,
                    String.format(
                            Locale.ROOT,
                            "Close pairs left unmatched for lack of evidence: %,d. If they are matches, add a column "
                                    + "that shows it, or set min_similarity to %.2f.",
                            left.getCount(),
                            Math.floor(left.getMin() * 100) / 100)));
        }
        return advice;
    }

    static List<Advice> on(Table table, @Nullable Model model) {
        List<Advice> advice = new ArrayList<>();
        for (int i = 0; i < table.columns.length && table.size() > 1; i++) {
            Table.Column column = table.columns[i];
            if (column.present() == 0) {
                advice.add(new Advice(i, Kind.EMPTY, "is empty or holds only placeholders; leave it out"));
            } else if (column.defaults() > 0) {
                advice.add(new Advice(
                        i, Kind.PLACEHOLDERS, "has a value so common that it was taken as a default, and as missing"));
            } else if (column.present() * 10L < table.size()) {
                advice.add(new Advice(i, Kind.MOSTLY_EMPTY, "is empty in more than nine rows of ten"));
            } else if (column.distinct() == 1 && table.size() >= 10) {
                advice.add(new Advice(i, Kind.CONSTANT, "has one value, so it tells no rows apart; leave it out"));
            } else if (model != null && model.neverAgrees(i)) {
                advice.add(
                        new Advice(
                                i,
                                Kind.NEVER_AGREES,
                                "differs between rows that are otherwise alike; leave it out if it only numbers or dates the rows"));
            }
        }
        return advice;
    }
}
