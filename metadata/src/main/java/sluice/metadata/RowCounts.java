package sluice.metadata;

/** Where a batch's rows went. Duplicates are a part of the rejected rows. */
public record RowCounts(long read, long rejected, long duplicate) {
    public static final RowCounts NONE = new RowCounts(0, 0, 0);

    public long passed() {
        return read - rejected;
    }
}
