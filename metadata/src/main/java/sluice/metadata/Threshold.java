package sluice.metadata;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A limit on bad rows: a count, or a share of the rows read. */
public record Threshold(BigDecimal limit, boolean percent) {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    static @Nullable Threshold parse(@Nullable String text) {
        return text == null ? null : new Threshold(new BigDecimal(text.replace("%", "")), text.endsWith("%"));
    }

    /** Compares exact counts, so one row in a million is past 0%. */
    public boolean isExceededBy(long badRows, long rowsRead) {
        BigDecimal bad = BigDecimal.valueOf(badRows);
        return percent
                ? bad.multiply(HUNDRED).compareTo(limit.multiply(BigDecimal.valueOf(rowsRead))) > 0
                : bad.compareTo(limit) > 0;
    }

    @Override
    public String toString() {
        return limit.toPlainString() + (percent ? "%" : "");
    }
}
