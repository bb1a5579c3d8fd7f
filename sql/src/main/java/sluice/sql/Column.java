package sluice.sql;

import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param type as declared, such as character varying(20)
 * @param baseType without a domain or a length, such as character varying
 * @param collation the quoted name, where it is not the type's own
 * @param exact whether equal values are the same value, which is not so for 1.0 and 1.00 or where case is ignored
 */
public record Column(
        String name,
        String type,
        String baseType,
        Family family,
        @Nullable String collation,
        boolean exact) {

    /** The types that rules treat alike. */
    public enum Family {
        TEXT,
        INTEGER,
        DECIMAL,
        DATE,
        TIMESTAMP,
        ENUM,
        /** Other types that can be sorted and hashed, such as boolean and uuid. */
        COMPARABLE,
        /** Types that may lack equality, such as json and point. They are compared by their text. */
        OPAQUE
    }

    public String sql() {
        return Quote.identifier(name);
    }

    /** A column of plain text. */
    public static Column text(String name) {
        return new Column(name, "text", "text", Family.TEXT, null, true);
    }

    public String collate() {
        return collation == null ? "" : " COLLATE " + collation;
    }

    public boolean isText() {
        return family == Family.TEXT;
    }

    public boolean isNumber() {
        return family == Family.INTEGER || family == Family.DECIMAL;
    }

    public boolean isTime() {
        return family == Family.DATE || family == Family.TIMESTAMP;
    }
}
