package sluice.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A date format such as DD/MM/YYYY, with the regular expression that matches its real dates and nothing else. to_date
 * cannot be the judge: it accepts wrong separators and trailing junk, and raises on the rest.
 */
public record DateFormat(String format, String pattern) {
    private static final String YEAR = "(?:[1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])";
    private static final String FOURTH = "(?:0[48]|[2468][048]|[13579][26])";
    private static final String SIXTY = "[0-5][0-9]";
    private static final String HOUR = "(?:[01][0-9]|2[0-3])";
    private static final String ZONE_HOUR = "[-+](?:0[0-9]|1[0-5])";
    private static final List<String> MONTHS =
            List.of("january february march april may june july august september october november december".split(" "));
    private static final Pattern FIELD = Pattern.compile(
            "\"[^\"]*\"|(?i:(?:FM)?(?:MONTH|MON|MM|DD|HH24|HH12|HH)|YYYY|YY|MI|SS|MS|US|AM|PM|TZH|TZM)|.",
            Pattern.DOTALL);

    /** Every real date is one of these days in one of these months. */
    private record Span(String days, List<Integer> months, boolean leapYear) {}

    private static final List<Span> SPANS = List.of(
            new Span("0[1-9]|1[0-9]|2[0-8]", List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), false),
            new Span("29|30", List.of(1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), false),
            new Span("31", List.of(1, 3, 5, 7, 8, 10, 12), false),
            new Span("29", List.of(2), true));

    /** An ISO date, with or without a time and a zone. */
    public static final String ISO_PATTERN = "^(?:" + dates("YYYY-MM-DD") + ")(?:[ T]" + HOUR + ":" + SIXTY + "(?::"
            + SIXTY + "(?:\\.[0-9]{1,9})?)?(?:Z|" + ZONE_HOUR + "(?::?" + SIXTY + ")?)?)?$";

    public static DateFormat of(String format) {
        String dates = dates(format);
        // to_timestamp reads a bare T before HH as the suffix TH.
        String quoted = format.replaceAll("(?<=[Dd])T(?=[Hh])", "\"T\"").replaceAll("Z$", "\"Z\"");
        return new DateFormat(quoted, "^(?:" + dates + ")$");
    }

    private static String dates(String format) {
        if (format.isBlank()) {
            throw new Mistake("A date format cannot be blank. Write one such as YYYY-MM-DD.");
        }
        return SPANS.stream()
                .map(span -> FIELD.matcher(format)
                        .results()
                        .map(field -> field(field.group(), span, format))
                        .collect(joining()))
                .distinct()
                .collect(joining("|"));
    }

    private static String field(String written, Span span, String format) {
        String field = written.toUpperCase(Locale.ROOT);
        if (field.startsWith("FM")) {
            return field(written.substring(2), span, format).replaceAll("(?<=[:|])0", "0?");
        }
        return switch (field) {
            case "YYYY" -> span.leapYear() ? "(?:[0-9]{2}" + FOURTH + "|" + FOURTH + "00)" : YEAR;
            case "YY" -> span.leapYear() ? "(?:00|" + FOURTH + ")" : "[0-9]{2}";
            case "MM" -> months(span, month -> (month < 10 ? "0" : "") + month);
            case "MON" -> months(span, month -> anyCase(MONTHS.get(month - 1).substring(0, 3)));
            case "MONTH" -> months(span, month -> anyCase(MONTHS.get(month - 1)));
            case "DD" -> "(?:" + span.days() + ")";
            case "HH24" -> HOUR;
            case "HH12", "HH" -> "(?:0[1-9]|1[0-2])";
            case "MI", "SS", "TZM" -> SIXTY;
            case "MS" -> "[0-9]{3}";
            case "US" -> "[0-9]{6}";
            case "AM", "PM" -> "[AaPp][Mm]";
            case "TZH" -> ZONE_HOUR;
            default -> literal(written, format);
        };
    }

    private static String literal(String written, String format) {
        if (written.matches("(?![TZ])[A-Za-z]")) {
            throw new Mistake(
                    "The date format " + format + " has an unknown field at " + written + ". Use YYYY, YY, MM,"
                            + " Mon, Month, DD, HH24, HH12, MI, SS, MS, US, AM, TZH and TZM, and put other letters in"
                            + " double quotes.");
        }
        return written.replace("\"", "").replaceAll("\\p{Punct}", "\\\\$0");
    }

    private static String months(Span span, Function<Integer, String> spelling) {
        return span.months().stream().map(spelling).collect(joining("|", "(?:", ")"));
    }

    private static String anyCase(String word) {
        return word.chars()
                .mapToObj(c -> "[" + (char) Character.toUpperCase(c) + (char) c + "]")
                .collect(joining());
    }
}
