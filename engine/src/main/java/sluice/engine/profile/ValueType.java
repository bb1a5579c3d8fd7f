package sluice.engine.profile;

import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.sql.DateFormat;

/**
 * What a column's text really holds.
 *
 * @param dateFormat how dates are written, where that is not ISO
 * @param rival another date format that fits as well, so that the order of day and month is unknown
 */
public record ValueType(
        String name,
        Pattern pattern,
        @Nullable String dateFormat,
        @Nullable String rival) {
    private static final double ENOUGH = 0.9;
    private static final ValueType TEXT = of("text", "(?s).*");
    private static final ValueType INTEGER = of("integer", "[-+]?[0-9]+");
    private static final ValueType DECIMAL =
            of("decimal", "[-+]?(?:[0-9]+(?:[.][0-9]+)?|[.][0-9]+)(?:[eE][-+]?[0-9]{1,3})?");
    private static final List<ValueType> ALL = Stream.of(
                    Stream.of(
                            of("date", DateFormat.of("YYYY-MM-DD").pattern()), of("timestamp", DateFormat.ISO_PATTERN)),
                    Stream.of("YYYYMMDD", "YYYY/MM/DD", "DD-Mon-YYYY", "DD Mon YYYY")
                            .map(ValueType::dated),
                    Stream.of(
                                    "DD/MM/YYYY",
                                    "MM/DD/YYYY",
                                    "DD.MM.YYYY",
                                    "MM.DD.YYYY",
                                    "DD-MM-YYYY",
                                    "MM-DD-YYYY",
                                    "FMDD/FMMM/YYYY",
                                    "FMMM/FMDD/YYYY")
                            .flatMap(day -> Stream.of(day, day + " HH24:MI", day + " HH24:MI:SS"))
                            .map(ValueType::dated),
                    Stream.of(
                            INTEGER,
                            DECIMAL,
                            of("boolean", "(?i)true|false|t|f|yes|no|y|n"),
                            of("uuid", "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"),
                            of("email", "[^@\\s]+@[^@\\s]+[.][^@\\s.]+"),
                            of("url", "(?i)https?://\\S+"),
                            of("ip_address", "(?:[0-9]{1,3}[.]){3}[0-9]{1,3}"),
                            of("iban", "[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]){11,30}")))
            .flatMap(types -> types)
            .toList();

    private static ValueType of(String name, String pattern) {
        return new ValueType(name, Pattern.compile(pattern), null, null);
    }

    private static ValueType dated(String format) {
        // Eight digits are a date only in the centuries that business dates fall in.
        String guard = format.equals("YYYYMMDD") ? "(?=19|20)" : "";
        return new ValueType(
                format.contains("HH") ? "timestamp" : "date",
                Pattern.compile(guard + DateFormat.of(format).pattern()),
                format,
                null);
    }

    /** The narrowest type that nine values in ten have. A wider one wins only if it explains clearly more. */
    static ValueType of(Tally tally) {
        Tally probe = tally.thinned(300);
        ValueType best = TEXT;
        double bestShare = 0;
        for (ValueType type : ALL) {
            double share = probe.share(type::fits) < ENOUGH / 2 ? 0 : tally.share(type::fits);
            boolean swapped = best.dateFormat != null && swap(best.dateFormat).equals(type.dateFormat);
            if (share >= ENOUGH && share > bestShare + (best.equals(INTEGER) ? 0.002 : 0.01)) {
                best = type;
                bestShare = share;
            } else if (swapped && share > bestShare - 0.01) {
                best = new ValueType(best.name, best.pattern, best.dateFormat, type.dateFormat);
            }
        }
        return best.isNumber()
                        && tally.share(value -> value.length() > 1
                                        && value.charAt(0) == '0'
                                        && Character.isDigit(value.charAt(1)))
                                > 0.02
                ? new ValueType("digits", Pattern.compile("[0-9]+"), null, null)
                : best;
    }

    private static String swap(String format) {
        return format.replace("DD", "#").replaceFirst("MM(?!M)", "DD").replace("#", "MM");
    }

    public boolean fits(String value) {
        return pattern.matcher(value).matches();
    }

    public boolean isNumber() {
        return name.equals("integer") || name.equals("decimal");
    }

    /** Whether the values are dates that can be read without a guess. */
    public boolean isTime() {
        return (name.equals("date") || name.equals("timestamp")) && rival == null;
    }

    /** Reads a number as itself and a date as its days since 1970, or gives null. */
    public Function<String, @Nullable BigDecimal> reader() {
        if (!isTime()) {
            return value -> isNumber() && DECIMAL.fits(value) ? new BigDecimal(value) : null;
        }
        DateTimeFormatter days = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(Objects.requireNonNullElse(dateFormat, "YYYY-MM-DD")
                        .replaceAll(" HH.*", "")
                        .replace("FMDD", "d")
                        .replace("FMMM", "M")
                        .replace("YYYY", "uuuu")
                        .replace("DD", "dd")
                        .replace("Mon", "MMM"))
                .toFormatter(Locale.ENGLISH);
        return value -> fits(value)
                ? BigDecimal.valueOf(
                        LocalDate.from(days.parse(value, new ParsePosition(0))).toEpochDay())
                : null;
    }

    /** The reverse of {@link #reader()}. */
    public String write(BigDecimal position) {
        return isTime() ? LocalDate.ofEpochDay(position.longValue()).toString() : position.toString();
    }

    public String label() {
        return dateFormat == null ? name : name + " " + dateFormat + (rival == null ? "" : " or " + rival);
    }
}
