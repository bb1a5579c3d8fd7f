package sluice.sql;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a placeholder stands for. */
public sealed interface Value {

    /** How it reads inside quotes or in a message. */
    String text();

    /** How it is written where it stands bare. */
    String sql(Setting setting);

    /** What stands around a placeholder, which decides the type of a value that could have several. */
    enum Setting {
        ARITHMETIC,
        COMPARISON,
        IN_LIST,
        OTHER
    }

    static Value of(JsonNode json) {
        if (json.isNumber()) {
            return new Numeric(json.decimalValue());
        }
        if (json.isArray()) {
            return new Many(json.valueStream().map(Value::of).toList());
        }
        if (json.isBoolean() || json.isNull()) {
            return new Sql(json.asText(), json.asText());
        }
        return new Text(json.isObject() ? json.toString() : json.asText());
    }

    /** Written as a literal with no type, so it takes that of what it is compared with. */
    record Text(String text) implements Value {
        @Override
        public String sql(Setting setting) {
            return Quote.literal(text);
        }
    }

    /** A number. */
    record Numeric(BigDecimal number) implements Value {
        private static final Pattern PLAIN = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");

        public static Optional<Numeric> parse(String text) {
            return PLAIN.matcher(text).matches() ? Optional.of(new Numeric(new BigDecimal(text))) : Optional.empty();
        }

        @Override
        public String text() {
            return number.toPlainString();
        }

        @Override
        public String sql(Setting setting) {
            return number.signum() < 0 ? "(" + text() + ")" : text();
        }
    }

    /** From a command line, where 007 may be a code or a number. It is a number only in arithmetic. */
    record Untyped(String text) implements Value {
        @Override
        public String sql(Setting setting) {
            return Numeric.parse(text)
                    .filter(number -> setting == Setting.ARITHMETIC)
                    .map(number -> number.sql(setting))
                    .orElse(Quote.literal(text));
        }
    }

    /** A date, which can also be compared with a text column of ISO dates. */
    record Day(LocalDate date) implements Value {
        @Override
        public String text() {
            return date.toString();
        }

        @Override
        public String sql(Setting setting) {
            return Quote.literal(text()) + (setting == Setting.COMPARISON ? "" : "::date");
        }
    }

    /** A list inside IN (...), and an array anywhere else. */
    record Many(List<Value> items) implements Value {
        @Override
        public String text() {
            return items.stream().map(Value::text).collect(joining(", "));
        }

        @Override
        public String sql(Setting setting) {
            if (setting != Setting.IN_LIST) {
                return Quote.array(items.stream().map(Value::text).toList());
            }
            if (items.isEmpty()) {
                throw new Mistake("An empty list cannot stand in IN (...). Write = ANY({{name}}) instead.");
            }
            return items.stream().map(item -> item.sql(Setting.OTHER)).collect(joining(", "));
        }
    }

    /** SQL that Sluice built or has already checked, such as a quoted column name. */
    record Sql(String sql, String text) implements Value {
        public static Sql of(String sql) {
            return new Sql(sql, sql);
        }

        @Override
        public String sql(Setting setting) {
            return sql;
        }
    }
}
