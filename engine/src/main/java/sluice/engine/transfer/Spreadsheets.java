package sluice.engine.transfer;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a spreadsheet does to the text of a CSV file that it opens and saves. */
final class Spreadsheets {
    private static final Pattern FORMULA =
            Pattern.compile("(?s)'*(?![-+]\\d+([.,]\\d+)?([eE][-+]?\\d+)?\\z)(\\s*[-+=@]|[\t\r]).*");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");
    private static final Pattern MOMENT =
            Pattern.compile("(?i)(\\d{1,4}|[a-z]{3,9})([-/.:, T]+(\\d{1,6}|[a-z]{3,9})){1,7} ?([ap]m)?");
    private static final Pattern PART = Pattern.compile("\\d+|[a-zA-Z]{3,}");

    private Spreadsheets() {}

    /** Puts an apostrophe before text that would run as a formula, and before text that looks as if it had been given one. */
    static String guard(String text) {
        return !text.isEmpty()
                        && !Character.isLetterOrDigit(text.charAt(0))
                        && FORMULA.matcher(text).matches()
                ? "'" + text
                : text;
    }

    static String unguard(String text) {
        return text.startsWith("'") && FORMULA.matcher(text).matches() ? text.substring(1) : text;
    }

    /** Whether opening and saving alone could have turned one into the other. */
    static boolean mayReformat(String before, String after) {
        String old = before.strip();
        if (old.matches("(?i)true|false")) {
            return old.equalsIgnoreCase(after);
        }
        for (BigDecimal was : numbers(old)) {
            for (BigDecimal now : numbers(after)) {
                // A long number is saved as it is shown: rounded, with an exponent, or with zeros after its 15th digit.
                boolean shortened = was.precision() > 10
                        && (after.matches(".*[eE].*") || now.precision() >= 9)
                        && now.precision() < was.precision();
                if (was.compareTo(now) == 0
                        || (shortened
                                && was.scale() + (after.matches(".*[eE].*") ? 1 : 0) > 0
                                && was.round(new MathContext(now.precision())).compareTo(now) == 0)
                        || was.round(new MathContext(15, RoundingMode.DOWN)).compareTo(now) == 0
                        || was.round(new MathContext(15)).compareTo(now) == 0) {
                    return true;
                }
            }
        }
        return MOMENT.matcher(old).matches()
                && MOMENT.matcher(after).matches()
                && !shape(old).equals(shape(after))
                && sameParts(old, after);
    }

    /** Read with a decimal point, and with a decimal comma. */
    private static List<BigDecimal> numbers(String text) {
        String bare = text.replaceAll("[%$€£]", "");
        return Stream.of(bare.replaceAll(",(?=\\d{3})", ""), bare.replace(',', '.'))
                .filter(NUMBER.asMatchPredicate())
                .map(BigDecimal::new)
                .toList();
    }

    private static String shape(String text) {
        return text.replaceAll("\\d", "0");
    }

    /** A date may gain a year, or lose its seconds, but the rest of its numbers stay. */
    private static boolean sameParts(String before, String after) {
        List<Integer> old = parts(before);
        List<Integer> now = parts(after);
        List<Integer> fewer = old.size() <= now.size() ? old : now;
        List<Integer> more = new ArrayList<>(old.size() <= now.size() ? now : old);
        return !old.contains(-1)
                && !now.contains(-1)
                && fewer.stream()
                        .allMatch(part -> more.remove(part)
                                || (after.matches("(?i).*[ap]m")
                                        && (more.remove((Integer) (part + 12)) || more.remove((Integer) (part - 12)))));
    }

    private static List<Integer> parts(String text) {
        return PART.matcher(text)
                .results()
                .map(part -> part.group().toUpperCase(Locale.ROOT))
                .map(part -> Character.isDigit(part.charAt(0))
                        ? Integer.parseInt(part) % 100
                        : Stream.of(Month.values())
                                .filter(month -> month.name().startsWith(part))
                                .map(Month::getValue)
                                .findFirst()
                                .orElse(-1))
                .toList();
    }
}
