package sluice.engine.transfer;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import sluice.sql.Mistake;

/** Works out a file's delimiter: the one that splits most of its first rows into the same number of fields. */
record Delimiter(char character, long agreeing, boolean quotesFit) {
    private static final int ROWS = 200;

    static char of(String sample, boolean whole, int skip, boolean quotes) {
        Comparator<Delimiter> fit =
                Comparator.comparingLong(Delimiter::agreeing).thenComparing(Delimiter::quotesFit);
        List<Delimiter> ranked = Stream.of(',', ';', '\t', '|')
                .map(character -> tried(character, sample, whole, skip, quotes))
                .sorted(fit.reversed())
                .toList();
        Delimiter best = ranked.get(0);
        if (best.agreeing > 0 && fit.compare(best, ranked.get(1)) == 0) {
            throw new Mistake("Its delimiter could be %s or %s. Say which, with --delimiter."
                    .formatted(best.label(), ranked.get(1).label()));
        }
        return best.character;
    }

    private static Delimiter tried(char character, String sample, boolean whole, int skip, boolean quotes) {
        List<Integer> widths = new ArrayList<>();
        boolean quotesFit = true;
        try {
            TextRows rows = new TextRows(new StringReader(sample), character, skip, quotes, new ArrayList<>());
            for (Row row = new Row(); widths.size() < ROWS && rows.next(row); ) {
                if (!row.isEmpty() && row.size > 1) {
                    widths.add(row.size);
                }
            }
        } catch (Mistake broken) {
            quotesFit = !whole;
        }
        return new Delimiter(character, Collections.frequency(widths, commonest(widths)), quotesFit);
    }

    /** The first of them, where there is a tie. */
    static int commonest(List<Integer> widths) {
        return widths.stream()
                .max(Comparator.comparingInt(width -> Collections.frequency(widths, width)))
                .orElse(0);
    }

    private String label() {
        return character == '\t' ? "tab" : "'" + character + "'";
    }
}
