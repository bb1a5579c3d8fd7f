package sluice.matching;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column that does little for the matching. The message holds no values, and reads on from the column's name. */
public record Advice(int column, Kind kind, String message) {
    public enum Kind {
        EMPTY,
        MOSTLY_EMPTY,
        CONSTANT,
        PLACEHOLDERS,
        NEVER_AGREES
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
