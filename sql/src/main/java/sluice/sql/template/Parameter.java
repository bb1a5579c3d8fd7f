package sluice.sql.template;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import sluice.sql.Mistake;
import sluice.sql.Spelling;

/**
 * A key of rule_params that a rule type declares.
 *
 * @param declaration the object in dq.etl_dq_rule_type.parameters
 */
public record Parameter(String name, Type type, JsonNode declaration) {

    /** What a parameter may hold. */
    public enum Type {
        COLUMN("a column name"),
        COLUMNS("a list of column names"),
        TABLE("a table name"),
        TEXT("text"),
        VALUES("a list of values"),
        NUMBER("a number"),
        INTEGER("a whole number"),
        BOOLEAN("true or false"),
        BOUND("a number, a date or text"),
        CHOICE("one of its options"),
        READING("number, date, timestamp or text"),
        PATTERN("a regular expression"),
        DATE_FORMAT("a date format such as YYYY-MM-DD"),
        INTERVAL("an interval such as 36 hours"),
        SQL("SQL"),
        JSON("JSON");

        private final String expectation;

        Type(String expectation) {
            this.expectation = expectation;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A declaration is an object, or just the name of a type. */
    static Parameter of(String name, JsonNode declaration) {
        String label = declaration.isTextual()
                ? declaration.asText()
                : declaration.path("type").asText();
        List<String> labels = Arrays.stream(Type.values()).map(Type::label).toList();
        if (!labels.contains(label)) {
            throw new Mistake("The rule type's parameter " + name + " needs a type from " + labels + ".");
        }
        return new Parameter(name, Type.values()[labels.indexOf(label)], declaration);
    }

    public boolean required() {
        return Stream.of("default", "any_of", "one_of").noneMatch(declaration::has)
                && !declaration.path("optional").asBoolean();
    }

    public List<String> options() {
        return type == Type.READING
                ? List.of("number", "date", "timestamp", "text")
                : declaration
                        .path("options")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList();
    }

    /** The text of one of the declaration's keys: of, matches, any_of, one_of or description. */
    public Optional<String> attribute(String key) {
        return Optional.ofNullable(declaration.path(key).textValue());
    }

    /** A declaration may bound a number with min and max. */
    void requireInRange(JsonNode number) {
        JsonNode min = declaration.path("min");
        JsonNode max = declaration.path("max");
        if (min.isNumber() && number.decimalValue().compareTo(min.decimalValue()) < 0) {
            throw new Mistake("Parameter " + name + " must be at least " + min + ", not "
                    + number.decimalValue().toPlainString() + ".");
        }
        if (max.isNumber() && number.decimalValue().compareTo(max.decimalValue()) > 0) {
            throw new Mistake("Parameter " + name + " must be at most " + max + ", not "
                    + number.decimalValue().toPlainString() + ".");
        }
    }

    Mistake unfit(JsonNode value) {
        String expected = type == Type.CHOICE ? "one of " + String.join(", ", options()) : type.expectation;
        return new Mistake("Parameter " + name + " must be " + expected + ", not " + value + "."
                + Spelling.didYouMean(value.asText(), options()));
    }
}
