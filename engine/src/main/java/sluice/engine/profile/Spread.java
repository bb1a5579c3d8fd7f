package sluice.engine.profile;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/** The numbers or dates of a column in order, with their counts. */
public record Spread(NavigableMap<BigDecimal, Long> counts) {
    private static final int BINS = 10;

    public long total() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    /** As percentile_disc. There must be a value. */
    public BigDecimal quantile(double share) {
        double left = share * total();
        for (Map.Entry<BigDecimal, Long> entry : counts.entrySet()) {
            left -= entry.getValue();
            if (left <= 0) {
                return entry.getKey();
            }
        }
        return counts.lastKey();
    }

    /** Equal bins from the 1st to the 99th percentile, so that one wild value does not flatten it. The ends take the rest. */
    List<Long> histogram(double scale) {
        double low = quantile(0.01).doubleValue();
        double width = (quantile(0.99).doubleValue() - low) / BINS;
        long[] bins = new long[BINS];
        counts.forEach((value, count) ->
                bins[Math.max(0, Math.min(BINS - 1, (int) ((value.doubleValue() - low) / width)))] += count);
        return Arrays.stream(bins).mapToObj(count -> Math.round(count * scale)).toList();
    }
}
