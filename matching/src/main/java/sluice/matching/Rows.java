package sluice.matching;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of text, held by column, with each distinct value stored once. */
public final class Rows {
    private final String[][] values;
    private final int[][] codes;

    private Rows(String[][] values, int[][] codes) {
        this.values = values;
        this.codes = codes;
    }

    public static Builder builder(int columns) {
        return new Builder(columns);
    }

    /** A table of one column. */
    public static Rows of(List<String> texts) {
        Builder builder = builder(1);
        texts.forEach(builder::add);
        return builder.build();
    }

    public int size() {
        return codes[0].length;
    }

    public int columns() {
        return codes.length;
    }

    public @Nullable String value(int row, int column) {
        int code = codes[column][row];
        return code < 0 ? null : values[column][code];
    }

    String[] distinct(int column) {
        return values[column];
    }

    /** The value's place in {@link #distinct}, or -1 for null. */
    int code(int row, int column) {
        return codes[column][row];
    }

    /** Takes rows one at a time, from one thread. */
    public static final class Builder {
        private final Dictionary[] values;
        private final Ints[] codes;

        private Builder(int columns) {
            if (columns < 1 || columns > Long.SIZE) {
                throw new IllegalArgumentException("matching needs from 1 to 64 columns");
            }
            values = new Dictionary[columns];
            codes = new Ints[columns];
            Arrays.setAll(values, column -> new Dictionary());
            Arrays.setAll(codes, column -> new Ints());
        }

        /** Adds a row. The array is not kept, so it may be used again. */
        public Builder add(@Nullable String... row) {
            if (row.length != codes.length) {
                throw new IllegalArgumentException("a row has " + row.length + " values, not " + codes.length);
            }
            for (int column = 0; column < row.length; column++) {
                String value = row[column];
                codes[column].add(value == null ? -1 : values[column].add(value));
            }
            return this;
        }

        public Rows build() {
            return new Rows(
                    Arrays.stream(values).map(Dictionary::texts).toArray(String[][]::new),
                    Arrays.stream(codes).map(Ints::toArray).toArray(int[][]::new));
        }
    }
}
