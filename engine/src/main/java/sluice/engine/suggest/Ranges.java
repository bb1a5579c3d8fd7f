package sluice.engine.suggest;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sluice.engine.profile.Spread;

/**
 * Proposes bounds from the body of a column, its 2nd to 98th percentile, which dirt does not move. A bound rejects only
 * where the body ends abruptly and an empty stretch follows. Beyond a tail that thins out, it warns.
 */
record Ranges(Field field, Spread spread, LocalDate today) {
    private static final double DAYS_IN_YEAR = 365.25;

    static Stream<Proposal> propose(Field field, LocalDate today) {
        Spread spread = field.tally().spread(field.type());
        boolean label = field.type().isNumber() && (field.isCalledKey() || field.isCalled("zip|postcode|phone|fax"));
        if (label || spread.total() < Field.FEWEST || field.profile().typeShare() < 1 - Proposal.MOST_DIRT) {
            return Stream.empty();
        }
        Ranges ranges = new Ranges(field, spread, today);
        return (field.type().isTime()
                        ? Stream.of(ranges.earliest(), ranges.notInFuture())
                        : Stream.of(ranges.lowest(), ranges.highest()))
                .flatMap(Optional::stream);
    }

    private double at(double share) {
        return spread.quantile(share).doubleValue();
    }

    private double span() {
        return at(0.98) - at(0.02);
    }

    /** The share of values above one bound and below another. */
    private double between(double low, double high) {
        return spread.counts().entrySet().stream()
                        .filter(entry -> entry.getKey().doubleValue() > low
                                && entry.getKey().doubleValue() < high)
                        .mapToLong(Map.Entry::getValue)
                        .sum()
                / (double) spread.total();
    }

    private Optional<Proposal> lowest() {
        if (at(0.02) < 0) {
            return Optional.empty();
        }
        double negative = between(Double.NEGATIVE_INFINITY, 0);
        // A measure that crosses zero, such as a height, has its negatives close to it. Wrong signs and stand-ins do
        // not.
        boolean apart =
                negative == 0 || spread.counts().headMap(BigDecimal.ZERO).size() == 1 || -at(negative / 2) >= at(0.25);
        boolean countsFromOne = field.isCount() && between(0, 2) >= 0.01 && between(0, 2) >= 10 * between(-1, 1);
        return bound("min", countsFromOne ? BigDecimal.ONE : BigDecimal.ZERO, apart);
    }

    private Optional<Proposal> highest() {
        if (span() <= 0 || spread.total() < Field.ENOUGH || field.isCalled("year|index|seq|serial") || rises()) {
            return Optional.empty();
        }
        double top = at(0.98);
        boolean abrupt = top - at(0.9) <= span() / 8 && between(top + span() / 4, top + span()) == 0;
        if (abrupt) {
            return bound("max", roundedUp(top + span()), true);
        }
        // The tail reaches as far as its values follow one another without a tenfold leap.
        for (BigDecimal value : spread.counts().tailMap(spread.quantile(0.98)).keySet()) {
            top = value.doubleValue() <= 10 * Math.max(top, span()) ? value.doubleValue() : top;
        }
        return bound("max", roundedUp(10 * Math.max(top, span())), false);
    }

    /** Counters and clocks grow along the table, and tomorrow's are beyond today's. */
    private boolean rises() {
        double[] values =
                Arrays.stream(field.positions()).filter(Double::isFinite).toArray();
        int half = values.length / 2;
        long up = IntStream.range(0, half)
                .filter(i -> values[i] < values[i + half])
                .count();
        long down = IntStream.range(0, half)
                .filter(i -> values[i] > values[i + half])
                .count();
        return Math.abs(up - down) > 0.8 * half
                || (field.type().name().equals("integer") && field.distinctShare() > 0.9);
    }

    private Optional<Proposal> earliest() {
        double floor = at(0.02) - Math.max(span(), 10 * DAYS_IN_YEAR);
        if (floor < LocalDate.of(1, 1, 1).toEpochDay() || spread.total() < Field.ENOUGH) {
            return Optional.empty();
        }
        String first = LocalDate.ofEpochDay((long) floor).withDayOfYear(1).toString();
        return Optional.of(field.propose(
                "min",
                "Range",
                field.readingParameters().put("min", first),
                isClean() && between(floor, at(0.02) - span() / 4) == 0,
                body()));
    }

    private Optional<Proposal> notInFuture() {
        long now = today.toEpochDay();
        if (at(0.98) > now || field.isCalled("due|expir[a-z]*|until|end|to|next|planned|scheduled")) {
            return Optional.empty();
        }
        // Dates that run on past today are plans. A day's grace allows for time zones.
        return Optional.of(field.propose(
                "past",
                "Not_In_Future",
                field.readingParameters().put("grace_days", 1),
                isClean() && between(now + 1.0, now + DAYS_IN_YEAR / 4) == 0,
                body()));
    }

    private Optional<Proposal> bound(String side, BigDecimal limit, boolean sure) {
        return Optional.of(
                field.propose(side, "Range", field.parameters().put(side, limit), sure && isClean(), body()));
    }

    /** A bound also fails the values that it cannot read. */
    private boolean isClean() {
        return field.profile().typeShare() >= 1 - Proposal.DIRT;
    }

    private String body() {
        return "the middle 96% of values run from " + field.type().write(spread.quantile(0.02)) + " to "
                + field.type().write(spread.quantile(0.98));
    }

    private static BigDecimal roundedUp(double value) {
        return new BigDecimal(BigDecimal.valueOf(Math.min(value, Double.MAX_VALUE))
                .round(new MathContext(1, RoundingMode.CEILING))
                .toPlainString());
    }
}
