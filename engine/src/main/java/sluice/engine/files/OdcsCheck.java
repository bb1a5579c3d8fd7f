package sluice.engine.files;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.TableName;

/** One quality entry of a contract. One that allows no bad row becomes a row rule, and any other a batch rule. */
record OdcsCheck(TableName table, Item object, Optional<Item> property, Options options) {
    private static final Pattern PLACEHOLDER = Pattern.compile("(\"?)\\$?\\{(object|table|property|column)}\\1");
    private static final Pattern FOREIGN_PATTERN = Pattern.compile("\\\\[bBpPkzhRQ]|\\(\\?P?<[A-Za-z]");
    private static final Map<String, String> DIMENSIONS = Map.of(
            "ac",
            "accuracy",
            "cp",
            "completeness",
            "cf",
            "conformity",
            "cs",
            "consistency",
            "cv",
            "coverage",
            "tm",
            "timeliness",
            "uq",
            "uniqueness");

    Draft convert() {
        String type = options.text("type").orElse("library");
        Draft draft = switch (type) {
            case "library" -> metric();
            case "sql" -> {
                // A query's unit only describes its result.
                options.discard("unit");
                yield OdcsLimits.take(options).on(query());
            }
            case "text" -> throw new NotCarried("it is prose, with nothing to run");
            case "custom" ->
                throw new NotCarried(
                        "it is written for " + options.text("engine").orElse("another engine"));
            default -> throw new NotCarried("type " + type + " is not in the standard");
        };
        String severity = options.text("severity").orElse("error").toLowerCase(Locale.ROOT);
        if (severity.matches("warn|warning|info")) {
            draft.set("severity", "warn");
        } else if (!severity.matches("error|critical|fatal")) {
            throw new NotCarried(
                    "severity " + severity + " does not say whether to stop the data; write error or warning");
        }
        options.text("dimension").ifPresent(name -> draft.set("dimension", DIMENSIONS.getOrDefault(name, name)));
        return draft;
    }

    private Draft metric() {
        Optional<String> rule = options.text("rule");
        String metric = options.text("metric").or(() -> rule).orElseThrow(() -> new NotCarried("it names no metric"));
        String unit = options.text("unit").orElse("rows");
        boolean percent = unit.equals("percent");
        if (!unit.equals("rows") && (!percent || metric.equals("rowCount"))) {
            throw new NotCarried("the unit " + unit + " has no meaning for it");
        }
        OdcsLimits limits = OdcsLimits.take(options);
        // Version 3.0's validValues is a whole check, with no operator.
        boolean none = limits.allowNone(percent)
                || (metric.equals("validValues") && limits.conditions().isEmpty());
        String bad;
        switch (metric) {
            case "rowCount" -> {
                return limits.on("SELECT count(*) FROM " + table.sql());
            }
            case "duplicateValues", "duplicateCount" -> {
                if (!none) {
                    throw new NotCarried(
                            "the standard does not say how duplicates are counted, so only a limit of 0 is certain");
                }
                return Draft.repeated(table, key(), false, Optional.empty());
            }
            case "nullValues" -> {
                if (none) {
                    return Draft.notNull(column());
                }
                bad = column() + " IS NULL";
            }
            case "missingValues" -> bad = missing();
            case "invalidValues", "validValues" -> {
                Optional<String> pattern = options.text("pattern");
                if (pattern.isEmpty() && none) {
                    return Draft.allowed(column(), validValues());
                }
                if (metric.equals("validValues") && !none) {
                    throw new NotCarried("the standard does not say what validValues counts");
                }
                bad = pattern.map(this::unmatched)
                        .orElseGet(() -> column() + " NOT IN " + Draft.literals(validValues()));
            }
            default -> throw new NotCarried("it is not one of the standard's metrics");
        }
        String count = "count(*) FILTER (WHERE " + bad + ")";
        return none
                ? Draft.condition(bad)
                : limits.on("SELECT " + (percent ? "100.0 * " + count + " / greatest(count(*), 1)" : count) + " FROM "
                        + table.sql());
    }

    private String column() {
        return OdcsFile.column(
                property.orElseThrow(() -> new NotCarried("it needs a property, and is on the whole table")));
    }

    private List<String> key() {
        if (property.isPresent()) {
            return List.of(column());
        }
        return options.list("properties").stream()
                .map(name -> object.list("properties").stream()
                        .filter(candidate -> candidate.get("name").text().equals(name.text()))
                        .findFirst()
                        .map(OdcsFile::column)
                        .orElse(Quote.identifier(name.text())))
                .toList();
    }

    private List<String> validValues() {
        List<String> values = present(options.list("validValues"));
        if (values.isEmpty()) {
            throw new NotCarried("validValues has only null");
        }
        return values;
    }

    /** As text, since N/A is not a value of a numeric column's type. */
    private String missing() {
        List<Item> listed = options.list("missingValues");
        List<String> values = present(listed);
        String isNull = column() + " IS NULL";
        if (values.isEmpty()) {
            return isNull;
        }
        return (values.size() < listed.size() ? isNull + " OR " : "") + column() + "::text IN "
                + Draft.literals(values);
    }

    private static List<String> present(List<Item> values) {
        return values.stream().filter(value -> !value.isNull()).map(Item::text).toList();
    }

    private String unmatched(String pattern) {
        if (!pattern.startsWith("^") || !pattern.endsWith("$")) {
            throw new NotCarried(
                    "the standard does not say whether a pattern must match the whole value; write it between ^ and $");
        }
        if (FOREIGN_PATTERN.matcher(pattern).find()) {
            throw new NotCarried("its pattern has syntax that PostgreSQL lacks or reads differently");
        }
        return column() + "::text !~ " + Quote.literal(pattern);
    }

    private String query() {
        String written = options.need("query").text();
        if (Draft.parse(written.replace("${", "{")).tokens().stream()
                .anyMatch(token ->
                        token.isString() && PLACEHOLDER.matcher(token.text()).find())) {
            throw new NotCarried("its query has a placeholder inside a string");
        }
        SqlText query = Draft.parse(PLACEHOLDER
                .matcher(written)
                .replaceAll(match ->
                        Matcher.quoteReplacement(match.group(2).matches("object|table") ? table.sql() : column())));
        if (query.tokens().stream().anyMatch(token -> token.is("{"))) {
            throw new NotCarried("its query has a placeholder other than {object} and {property}");
        }
        return query.sql();
    }
}
