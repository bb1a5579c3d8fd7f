package sluice.engine.files;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.stream.Stream;
import sluice.metadata.Json;

/** The limits of a dbt test. dbt pastes them into its SQL, so one that is not a number is an expression. */
record DbtBounds(Optional<Item> min, Optional<Item> max, boolean strict) {

    DbtBounds {
        if (min.isEmpty() && max.isEmpty()) {
            throw new NotCarried("it has neither min_value nor max_value");
        }
    }

    static DbtBounds between(Options options, boolean strict) {
        return new DbtBounds(options.take("min_value"), options.take("max_value"), strict);
    }

    static DbtBounds exactly(Item value) {
        return new DbtBounds(Optional.of(value), Optional.of(value), false);
    }

    /** A condition that is true for a value outside them. */
    String exclude(String value) {
        String orEqual = strict ? " " : "= ";
        return Stream.concat(
                        min.stream().map(bound -> value + " >" + orEqual + DbtValues.sql(bound)),
                        max.stream().map(bound -> value + " <" + orEqual + DbtValues.sql(bound)))
                .collect(joining(" AND ", "NOT (", ")"));
    }

    /** As a built-in type's min and max, which are inclusive numbers. */
    Optional<ObjectNode> asParameters(boolean counts) {
        if (strict
                || !Stream.concat(min.stream(), max.stream())
                        .allMatch(bound -> bound.json().isNumber()
                                && (!counts || bound.text().matches("[0-9]+")))) {
            return Optional.empty();
        }
        ObjectNode parameters = Json.object();
        min.ifPresent(bound -> parameters.set("min", bound.json()));
        max.ifPresent(bound -> parameters.set("max", bound.json()));
        return Optional.of(parameters);
    }
}
