package sluice.engine.suggest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import sluice.engine.profile.Tally;
import sluice.engine.profile.ValueType;
import sluice.sql.DateFormat;

/** Proposes the type or pattern that a text column's values have. */
record Forms(Field field) {
    private static final Pattern RUN = Pattern.compile("(?s)9+|A+|a+|.");

    Optional<Proposal> propose() {
        ValueType type = field.type();
        double share = field.profile().typeShare();
        if (!field.profile().column().isText()) {
            return Optional.empty();
        }
        if (type.name().equals("text") || type.name().equals("digits")) {
            return standardCode().or(this::pattern);
        }
        if (share < 1 - Proposal.MOST_DIRT) {
            return Optional.empty();
        }
        String evidence = Proposal.percent(share) + " of values read as " + type.label();
        boolean sure = share >= 1 - Proposal.DIRT;
        String format = type.dateFormat();
        if (format != null && type.rival() != null) {
            return form(
                    "Format",
                    field.parameters()
                            .put(
                                    "pattern",
                                    DateFormat.of(format).pattern() + "|"
                                            + DateFormat.of(type.rival()).pattern()),
                    false,
                    evidence
                            + ". The order of day and month is unknown, so both pass. Replace pattern with the right date_format");
        }
        if (format != null) {
            return form("Format", field.readingParameters(), sure, evidence);
        }
        if (type.name().equals("integer") && !field.isCalledKey() && !field.isCount()) {
            return form(
                    "Format",
                    field.parameters().put("as", "decimal"),
                    sure,
                    evidence + ". Fractions pass too, since it is not named like a key or a count");
        }
        return switch (type.name()) {
            case "url" -> form("URL", field.parameters(), false, evidence);
            case "ip_address" -> form("IP_Address", field.parameters(), sure, evidence);
            case "iban" -> form("IBAN", field.parameters(), field.isCalled("iban"), evidence);
            default ->
                type.isNumber() && field.tally().count(value -> type.fits(value) && value.matches(".*[eE].*")) > 0
                        ? form(
                                "Format",
                                field.parameters().put("pattern", type.pattern().pattern()),
                                sure,
                                evidence)
                        : form("Format", field.parameters().put("as", type.name()), sure, evidence);
        };
    }

    private Optional<Proposal> form(String ruleType, ObjectNode parameters, boolean sure, String evidence) {
        return Optional.of(field.propose("format", ruleType, parameters, sure, evidence));
    }

    /** The name must agree, since half of the US states' codes are countries' too. Real lists add codes, such as XK. */
    private Optional<Proposal> standardCode() {
        boolean country = field.isCalled("country");
        Set<String> codes = country
                ? Set.of(Locale.getISOCountries())
                : Currency.getAvailableCurrencies().stream()
                        .map(Currency::getCurrencyCode)
                        .collect(Collectors.toSet());
        double share = field.tally().share(codes::contains);
        return (country || field.isCalled("currency|ccy")) && share >= 1 - Proposal.MOST_DIRT
                ? form(
                        country ? "Country_Code" : "Currency_Code",
                        field.parameters(),
                        false,
                        Proposal.percent(share) + " of values are ISO codes")
                : Optional.empty();
    }

    /** Only codes get a pattern. Words and names have shapes without end. */
    private Optional<Proposal> pattern() {
        Tally shapes = field.tally().by(Tally::shape);
        String outline = shapes.by(Forms::outline).top(1).get(0).getKey();
        if (!outline.contains("9")
                || outline.length() > 12
                || field.profile().lengths().mean() > 40
                || field.profile().distinct() < Field.FEWEST) {
            return Optional.empty();
        }
        Tally alike = new Tally(new HashMap<>(shapes.counts()));
        alike.counts().keySet().removeIf(shape -> !outline(shape).equals(outline));
        List<String> parts = runs(outline);
        String pattern = IntStream.range(0, parts.size())
                .mapToObj(i -> part(parts.get(i), alike.by(shape -> runs(shape).get(i)), i == parts.size() - 1))
                .collect(joining());
        double share = field.tally().share(Pattern.compile(pattern).asMatchPredicate());
        // Dirt is a few kinds of slip, or one-offs. A second sound format cannot be told from it, so the bar is high.
        return share < 1 - Proposal.MOST_DIRT
                ? Optional.empty()
                : form(
                        "Format",
                        field.parameters().put("pattern", pattern),
                        share >= 1 - Proposal.DIRT / 2,
                        Proposal.percent(share) + " of values have this shape");
    }

    private String part(String kind, Tally runs, boolean last) {
        String characters = switch (kind) {
            case "9" -> "[0-9]";
            case "A" -> "[A-Z]";
            case "a" -> "[a-z]";
            default -> "";
        };
        if (characters.isEmpty()) {
            return kind.replaceAll("\\p{Punct}", "\\\\$0");
        }
        String usual = runs.top(1).get(0).getKey();
        if (runs.share(usual::equals) < 1 - Proposal.DIRT) {
            return characters + "+";
        }
        // A serial number gains a digit one day.
        boolean serial = last && kind.equals("9") && field.isCalled("id|no|nr|num|number|key|ref");
        return usual.length() == 1 && !serial ? characters : characters + "{" + usual.length() + (serial ? ",}" : "}");
    }

    private static String outline(String shape) {
        return shape.replaceAll("([9Aa])\\1+", "$1");
    }

    private static List<String> runs(String shape) {
        return RUN.matcher(shape).results().map(MatchResult::group).toList();
    }
}
