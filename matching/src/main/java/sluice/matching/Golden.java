package sluice.matching;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;

/** How a cluster's merged record gets one column. Nulls and placeholders are passed over. */
public enum Golden {
    /** The survivor's value, even if it is missing. */
    SURVIVOR,
    /** The survivor's value, or else that of the lowest row that has one. */
    FIRST_PRESENT,
    MOST_FREQUENT,
    LONGEST,
    SHORTEST;

    /**
     * The member that gives the column. Ties go to the survivor and then to the lowest row; the survivor also stands in
     * if no donor has a value.
     *
     * @param rows any columns of the clustered rows, in the same row order
     */
    public int donor(Rows rows, int column, int[] members, int survivor, IntPredicate mayGive) {
        int[] donors = Arrays.stream(members)
                .filter(row -> mayGive.test(row) && Placeholders.orNull(rows.value(row, column)) != null)
                .toArray();
        Map<Integer, Integer> counts = new HashMap<>();
        Arrays.stream(donors).forEach(row -> counts.merge(rows.code(row, column), 1, Integer::sum));
        ToIntFunction<Integer> length =
                row -> rows.distinct(column)[rows.code(row, column)].strip().length();
        ToIntFunction<Integer> rank = row -> switch (this) {
            case SURVIVOR, FIRST_PRESENT -> 0;
            case MOST_FREQUENT -> -counts.getOrDefault(rows.code(row, column), 0);
            case LONGEST -> -length.applyAsInt(row);
            case SHORTEST -> length.applyAsInt(row);
        };
        return this == SURVIVOR
                ? survivor
                : Arrays.stream(donors)
                        .boxed()
                        .min(Comparator.comparingInt(rank).thenComparingInt(row -> row == survivor ? -1 : row))
                        .orElse(survivor);
    }
}
