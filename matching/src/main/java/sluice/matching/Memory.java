package sluice.matching;

/** Estimates of the heap that a call needs at its peak, {@link Rows} included, so that a caller can refuse early. */
public final class Memory {
    private Memory() {}

    /** @param textBytes the length of all the values together */
    public static long forDeDupe(long rows, int columns, long textBytes) {
        return (32L << 20) + rows * (400 + 60L * columns) + 6 * textBytes;
    }

    /** @param textBytes the length of all the values of both tables together */
    public static long forLookup(long referenceRows, long inputRows, int columns, long textBytes) {
        return forDeDupe(referenceRows + inputRows, columns, textBytes) + inputRows * (200 + 15L * columns);
    }
}
