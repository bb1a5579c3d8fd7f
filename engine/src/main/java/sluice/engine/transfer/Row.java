package sluice.engine.transfer;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import sluice.sql.Mistake;

/** A row of a file. It is filled again and again, since a string for each cell would cost more than the server's work. */
final class Row {
    static final int MAX_CHARACTERS = 4_000_000;
    static final int MAX_CELLS = 16_384;

    long line;
    int size;
    char[] characters = new char[256];

    /** Where each cell starts, and then where the last one ends. */
    int[] starts = new int[17];

    /** False for a cell with nothing in it, not even a pair of quotes. */
    boolean[] given = new boolean[16];

    /** The cells that a workbook holds as text, which a spreadsheet therefore has not reformatted. */
    final BitSet verbatim = new BitSet();

    private boolean anyGiven;

    void start(long at) {
        line = at;
        size = 0;
        anyGiven = false;
        verbatim.clear();
    }

    void add(char[] source, int offset, int length, boolean quoted) {
        int start = starts[size];
        if (size == given.length || start + length > characters.length) {
            grow(start + length);
        }
        System.arraycopy(source, offset, characters, start, length);
        given[size] = quoted || length > 0;
        anyGiven |= given[size];
        starts[++size] = start + length;
    }

    void add(String text) {
        add(text.toCharArray(), 0, text.length(), false);
    }

    private void grow(int needed) {
        if (needed > MAX_CHARACTERS || size == MAX_CELLS) {
            throw tooLong(line);
        }
        if (needed > characters.length) {
            characters = Arrays.copyOf(characters, Math.min(2 * needed, MAX_CHARACTERS));
        }
        if (size == given.length) {
            given = Arrays.copyOf(given, 2 * size);
            starts = Arrays.copyOf(starts, 2 * size + 1);
        }
    }

    static Mistake tooLong(long line) {
        return new Mistake(
                "Line %d starts a row of more than %,d characters or %,d fields, which is the limit. Is a closing quote missing?"
                        .formatted(line, MAX_CHARACTERS, MAX_CELLS));
    }

    String text(int cell) {
        return new String(characters, starts[cell], starts[cell + 1] - starts[cell]);
    }

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    int filled() {
        return (int) texts().stream().filter(text -> !text.isBlank()).count();
    }

    boolean isEmpty() {
        return !anyGiven;
    }
}
