package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.Token;

/**
 * Spares a pattern most of its work on columns such as phone numbers, amounts and codes, whose values differ only in
 * their digits. A pattern that cannot tell one digit from another gives every value of one shape, such as 000-0000, the
 * same answer, and a value's shape can be proved with LIKE and trim at a fraction of a pattern's cost.
 */
final class DigitShapes {
    /** An escape, a bracket expression or a repeat count: the parts of a pattern that are not read as they stand. */
    private static final Pattern PART =
            Pattern.compile("\\\\.|\\[\\^?]?(?:\\[:[a-z]+:]|\\\\.|[^]\\\\])*+]|\\{[0-9]+(?:,[0-9]*)?}", Pattern.DOTALL);

    private static final String DIGITS = "0123456789";
    /** Each costs a pass over the value, and with more the pattern itself is as fast. */
    private static final int MAX_SEPARATORS = 2;

    private DigitShapes() {}

    /** SQL for the shape of a value: every digit becomes 0. */
    static String shapeOf(String value) {
        return "translate(" + value + ", '123456789', '000000000')";
    }

    /** Whether the term is a column, a pattern operator, and a pattern that treats all digits alike. */
    static boolean decide(SqlText term) {
        int operator = term.size() - 2;
        Token pattern = term.at(operator + 1);
        return term.slice(0, Math.max(operator, 1))
                        .sql()
                        .matches("(?:(?:\\w+|\"[^\"]+\")\\.)?(?:\\w+|\"[^\"]+\")(?:::text)?")
                && term.at(operator).isAny("~", "!~", "~*", "!~*")
                && pattern.kind() == Token.Kind.STRING
                && isBlindToDigits(pattern.text().substring(1, pattern.text().length() - 1));
    }

    /** No digit may stand in the pattern but in a repeat count or the range 0-9, and nothing may name one. */
    static boolean isBlindToDigits(String pattern) {
        if (pattern.startsWith("***")
                || Pattern.compile("\\(\\?(?![:=!<]|i\\))|\\[\\.[^]]+\\.]|\\[=")
                        .matcher(pattern)
                        .find()) {
            return false;
        }
        String rest = PART.matcher(pattern)
                .replaceAll(part -> Matcher.quoteReplacement(
                        switch (part.group().charAt(0)) {
                            case '{' -> "";
                            case '[' -> part.group().replaceAll("(?<![^\\[^]-|\\\\)0-9", "");
                            default -> part.group();
                        }));
        return rest.chars().noneMatch(Character::isDigit);
    }

    /** What is left of a shape when the lengths of its runs of digits are ignored. */
    static String skeleton(String shape) {
        return shape.replaceAll("0+", "0");
    }

    /**
     * A condition that is true only for values of these shapes, if there is a cheap one.
     *
     * @param shapes printable ASCII, all with the same skeleton
     */
    static Optional<String> test(String value, List<String> shapes) {
        String templates = shapes.stream()
                .map(shape -> value + " LIKE "
                        + Quote.literal(shape.replaceAll("[\\\\%_]", "\\\\$0").replace('0', '_')))
                .collect(joining(" OR ", "(", ")"));
        // LIKE has fixed the length and the other characters. It remains to show that each _ is a digit.
        return digitsElsewhere(value, skeleton(shapes.get(0))).map(digits -> templates + " AND " + digits);
    }

    private static Optional<String> digitsElsewhere(String value, String skeleton) {
        String core = StringUtils.strip(skeleton, "0");
        if (!core.contains("0")) {
            return Optional.of(trimsTo("btrim", value, DIGITS, core));
        }
        String prefix = skeleton.substring(0, skeleton.indexOf('0'));
        List<String> separators = Stream.of(
                        skeleton.substring(prefix.length()).replace("0", "").split(""))
                .distinct()
                .toList();
        if (separators.size() > MAX_SEPARATORS) {
            return Optional.empty();
        }
        String allowed = DIGITS + String.join("", separators);
        Stream<String> counts = separators.stream()
                .map(separator -> "octet_length(%1$s) - octet_length(replace(%1$s, %2$s, '')) = %3$d"
                        .formatted(value, Quote.literal(separator), StringUtils.countMatches(skeleton, separator)));
        return Optional.of(trimsTo("rtrim", value, allowed, StringUtils.stripEnd(prefix, allowed)) + " AND "
                + counts.collect(joining(" AND ")));
    }

    /** Trimming bytes is several times faster than trimming text. */
    private static String trimsTo(String function, String value, String characters, String rest) {
        return "%s(textsend(%s), %s) = %s".formatted(function, value, bytes(characters), bytes(rest));
    }

    private static String bytes(String ascii) {
        return Quote.literal(ascii.replace("\\", "\\\\")) + "::bytea";
    }
}
