package sluice.matching;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A second look at the pairs that the weights accept. A pair is doubtful if it differs by a word that may be meant, or
 * if most of it is missing. Errors make such pairs too, but they also make plain ones, so a table must show enough plain
 * matches before its doubtful ones are believed.
 */
final class Doubts {
    /** This many plain matches say nothing yet about a table's errors. */
    static final int FEW = 20;
    /** With each this many more, a plain match accounts for one more doubtful one, up to {@link #MOST_PER_PLAIN}. */
    private static final double STEP = 50;

    private static final double MOST_PER_PLAIN = 4;

    private static final int SAMPLE = 1000;
    /** The digits of a phone number, a date or a bar code. */
    private static final int LONG_NUMBER = 7;

    enum Kind {
        NONE,
        DOUBTFUL,
        /** The main column is wholly different, or the only column to compare is a lesser one or has another word.
         * No count makes this a match. */
        BASELESS
    }

    private final Table table;
    private final boolean hasMain;

    private int plain;
    private int doubtful;

    /** {@code left} is the table itself, or a lookup's input. */
    Doubts(Table left, Table table, Evidence evidence, Model model) {
        this.table = table;
        hasMain = IntStream.range(0, table.columns.length).anyMatch(table::isMain);
        var wording = new Wording();
        Lists pairs = evidence.pairs;
        int stride = 1 + pairs.count() / 100;
        for (int start = 0; start < stride && plain + doubtful < SAMPLE; start++) {
            for (int profile = start; profile < pairs.count(); profile += stride) {
                for (int pair = pairs.starts[profile]; pair < pairs.starts[profile + 1]; pair++) {
                    if (evidence.similarities[pair] < 1
                            && model.unlimited(evidence, pair) > Model.MARGIN
                            && model.score(evidence, pair) > Model.MARGIN) {
                        Kind kind = of(left.profiles[profile], table.profiles[pairs.items[pair]], wording);
                        plain += kind == Kind.NONE ? 1 : 0;
                        doubtful += kind == Kind.DOUBTFUL ? 1 : 0;
                    }
                }
            }
        }
    }

    /** How many inexact matches are beyond doubt, up to the size of a sample. */
    int plain() {
        return plain;
    }

    /** Whether errors can account for the table's doubtful pairs. */
    boolean believed() {
        return plain * Math.min(MOST_PER_PLAIN, (plain - FEW) / STEP) > doubtful;
    }

    boolean refuses(Value[] a, Value[] b, Wording wording) {
        // Most pairs of a large table need no look at their words.
        if (believed() && !hasMain && compared(a, b) > 1) {
            return false;
        }
        Kind kind = of(a, b, wording);
        return kind == Kind.BASELESS || (kind == Kind.DOUBTFUL && !believed());
    }

    private static int compared(Value[] a, Value[] b) {
        int compared = 0;
        for (int column = 0; column < a.length; column++) {
            compared += a[column].missing() || b[column].missing() ? 0 : 1;
        }
        return compared;
    }

    Kind of(Value[] a, Value[] b, Wording wording) {
        int compared = compared(a, b);
        double seen = 0;
        boolean identified = false;
        Kind kind = Kind.NONE;
        for (int column = 0; column < a.length; column++) {
            if (a[column].missing() || b[column].missing()) {
                continue;
            }
            seen += table.part(column);
            if (a[column].hash == b[column].hash) {
                identified |= identifies(column, a[column]);
            } else if (kind != Kind.BASELESS) {
                boolean main = table.isMain(column);
                kind = switch (wording.between(a[column], b[column], compared == 1)) {
                    case PLAIN -> kind;
                    case EXTRA -> main ? Kind.DOUBTFUL : kind;
                    case RESPELT -> Kind.DOUBTFUL;
                    case REPLACED -> compared == 1 ? Kind.BASELESS : Kind.DOUBTFUL;
                    case WHOLE -> main ? Kind.BASELESS : kind;
                };
            }
        }
        if (kind == Kind.BASELESS || (compared < 2 && seen < 0.5)) {
            return Kind.BASELESS;
        }
        return identified ? Kind.NONE : seen < 0.5 ? Kind.DOUBTFUL : kind;
    }

    /** A long number, in a column that seldom repeats, is not shared by chance or by variants of a product. */
    private boolean identifies(int column, Value value) {
        return value.length >= LONG_NUMBER
                && table.columns[column].distinct() * 2L > table.columns[column].present()
                && Arrays.stream(value.tokens).allMatch(token -> token.numeric);
    }
}
