package sluice.engine.plan;

import java.util.Optional;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.Quote;

/** How a stage value becomes a value of a target column. Blank text becomes NULL in a column that is not text. */
public record ColumnFeed(Cell source, Column target) {
    /** PostgreSQL reads these as dates, which would make a load depend on when it ran. */
    private static final String RELATIVE_DATES = "'now|today|tomorrow|yesterday|epoch'";

    /** The converted value. It raises unless the value {@link #fits()}. */
    public String value() {
        return sameType() ? source.sql() : "(" + text() + ")::" + target.type();
    }

    /** The converted value, or NULL where it does not fit. */
    public String valueOrNull() {
        return fits().map(fits -> "CASE WHEN " + fits + " THEN " + value() + " END")
                .orElse(value());
    }

    public String isNull() {
        return source.column().isText() && !target.isText()
                ? source.missing()
                : "(" + source.sql() + " IS NOT DISTINCT FROM NULL)";
    }

    /** A condition that is false where the value cannot be converted, unless every value can. */
    public Optional<String> fits() {
        if (sameType() || target.type().equals("text")) {
            return Optional.empty();
        }
        String castable = "dq.can_cast(" + text() + ", " + Quote.literal(target.type()) + ") IS NOT FALSE";
        if (!target.isTime() || !source.column().isText()) {
            return Optional.of(castable);
        }
        // Ten characters that start with a digit have no room for such a word, and need no pattern.
        return Optional.of(
                "(%1$s AND ((octet_length(%2$s) = 10 AND %2$s COLLATE \"C\" BETWEEN '0' AND ':') OR %2$s !~* %3$s) IS NOT FALSE)"
                        .formatted(castable, source.text(), RELATIVE_DATES));
    }

    private boolean sameType() {
        return source.column().type().equals(target.type());
    }

    /** Going through text means that 1.5 does not fit an integer, where a cast would round it. */
    private String text() {
        Column from = source.column();
        if (from.isText() && !target.isText()) {
            return "CASE WHEN " + source.present() + " THEN " + source.text() + " END";
        }
        boolean whole = from.baseType().equals("numeric") && target.family() == Column.Family.INTEGER;
        return whole ? "trim_scale(" + source.sql() + ")::text" : source.text();
    }
}
