package sluice.sql;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import sluice.sql.Column.Family;

/**
 * One column of the current row, and the ways a rule can read it. No reading raises: a value that cannot be read a
 * certain way is NULL.
 *
 * @param blankIsNull whether empty and blank text are missing values
 * @param dateFormat how text spells dates, where that is not ISO
 */
public record Cell(
        String alias,
        Column column,
        boolean blankIsNull,
        @Nullable DateFormat dateFormat) {
    /** The bounds keep the cast inside what numeric can hold. */
    private static final String NUMBER = "'^ *[-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]{1,3})? *$'";

    private static final String UUID = "'^[0-9a-fA-F]{8}(?:-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12}$'";

    public String sql() {
        return Quote.identifier(alias) + "." + column.sql();
    }

    /** Text under a deterministic collation, which patterns need. */
    public String text() {
        if (column.isText() && column.collation() != null && !column.exact()) {
            return "(" + sql() + "::text COLLATE \"default\")";
        }
        return switch (column.baseType()) {
            case "text" -> sql();
            // The cast would add /32 to an address that has no prefix length.
            case "inet" -> "abbrev(" + sql() + ")";
            default -> sql() + "::text";
        };
    }

    public String missing() {
        if (!column.isText() || !blankIsNull) {
            return "(" + sql() + (column.family() == Family.OPAQUE ? " IS NOT DISTINCT FROM NULL)" : " IS NULL)");
        }
        // Only text that sorts before '!' can be blank, and that test is far cheaper than trimming.
        return "(%1$s IS NULL OR (%2$s < '!' COLLATE \"C\" AND ltrim(%2$s, E' \\t\\r\\n') = ''))"
                .formatted(sql(), column.baseType().equals("text") ? sql() : sql() + "::text");
    }

    public String present() {
        return "(NOT " + missing() + ")";
    }

    /** The value in a form that has equality and an order. */
    public String key() {
        return column.family() == Family.OPAQUE ? text() : sql();
    }

    /** As {@link #key()}, and NULL when it is missing. */
    public String value() {
        return column.isText() && blankIsNull ? when(present(), key()) : key();
    }

    /** A bigint. PostgreSQL keeps these functions the same from one version to the next, for hash partitions' sake. */
    public String hash(int seed) {
        String function = switch (column.baseType()) {
            case "smallint", "integer" -> "hashint4extended(%s, %d)";
            case "boolean" -> "hashint4extended(%s::integer, %d)";
            case "bigint" -> "hashint8extended(%s, %d)";
            case "numeric" -> "hash_numeric_extended(%s, %d)";
            case "real", "double precision" -> "hashfloat8extended(%s, %d)";
            case "uuid" -> "uuid_hash_extended(%s, %d)";
            case "timestamp without time zone" -> "timestamp_hash_extended(%s, %d)";
            case "date", "timestamp with time zone" -> "hash_record_extended(ROW(%s), %d)";
            default -> "hashtextextended(%s::text COLLATE \"C\", %d)";
        };
        return function.formatted(sql(), seed);
    }

    /** A finite number. */
    public String number() {
        if (column.family() == Family.INTEGER) {
            return sql();
        }
        if (column.family() == Family.DECIMAL) {
            // Through text, a real 0.1 equals the bound 0.1 and a double keeps all its digits.
            String exact = column.baseType().equals("numeric") ? sql() : text() + "::numeric";
            return when(sql() + " > '-Infinity' AND " + sql() + " < 'Infinity'", exact);
        }
        String source = column.baseType().equals("money") ? sql() + "::numeric::text" : text();
        String plain = "%s IN ('', '.') AND %s NOT IN ('', '.')".formatted(insideDigits(source), source);
        return when(
                "(%1$s OR %2$s ~ %3$s) AND octet_length(%2$s) < 10000".formatted(plain, source, NUMBER),
                source + "::numeric");
    }

    public String date() {
        if (column.isTime()) {
            return column.family() == Family.DATE ? sql() : sql() + "::date";
        }
        return dateFormat == null
                ? whenDate("left(" + text() + ", 10)::date")
                : whenDate(parsed("to_date", dateFormat));
    }

    public String timestamp() {
        if (column.isTime()) {
            return sql() + "::timestamptz";
        }
        return whenDate(dateFormat == null ? text() + "::timestamptz" : parsed("to_timestamp", dateFormat));
    }

    public String json() {
        return column.baseType().equals("jsonb")
                ? sql()
                : when(
                        "NOT dq.nests_too_deeply(%1$s) AND dq.can_cast(%1$s, 'jsonb')".formatted(text()),
                        text() + "::jsonb");
    }

    /** The condition that this cell, of a table referred to, holds the same value as a stage's, whatever their types. */
    public String matches(Cell stage) {
        return comparedWith(stage) + " = " + readingOf(stage);
    }

    /** This cell's side of {@link #matches}. */
    public String comparedWith(Cell stage) {
        return column.isText() && stage.column.isText() ? sql() : readLike(stage.column);
    }

    /** The stage's side of {@link #matches}. This cell decides what is equal, as it would in a constraint. */
    public String readingOf(Cell stage) {
        if (column.isText() && stage.column.isText()) {
            return stage.sql() + "::" + column.baseType()
                    + (stage.column.collation() == null
                            ? ""
                            : " COLLATE " + Objects.requireNonNullElse(column.collation(), "\"default\""));
        }
        return column.baseType().equals("real") && stage.column.family() != Family.INTEGER
                ? stage.castOrNull("real")
                : stage.readLike(column);
    }

    /** Text gives way to the other side's type, so that a typed column's index stays usable. */
    private String readLike(Column other) {
        boolean sameType = column.baseType().equals(other.baseType());
        if (sameType || (column.isNumber() && other.isNumber()) || (column.isTime() && other.isTime())) {
            return key();
        }
        if (!column.isText()) {
            return other.isText() && column.family() != Family.ENUM && column.family() != Family.OPAQUE
                    ? sql()
                    : text();
        }
        return switch (other.family()) {
            case INTEGER ->
                when(
                        "octet_length(%1$s) BETWEEN 1 AND 18 AND (%2$s = '' OR %1$s ~ '^ *[-+]?[0-9]+ *$')"
                                .formatted(text(), insideDigits(text())),
                        text() + "::bigint",
                        wholeBigint());
            case DECIMAL -> number();
            case DATE -> date();
            case TIMESTAMP -> timestamp();
            case COMPARABLE ->
                other.baseType().equals("uuid")
                        ? when(text() + " ~ " + UUID, text() + "::uuid")
                        : castOrNull(other.baseType());
            default -> text();
        };
    }

    private String castOrNull(String type) {
        return when("dq.can_cast(" + text() + ", " + Quote.literal(type) + ")", text() + "::" + type);
    }

    /** The rare integers that the quick pattern misses: 19 digits, or a fraction of zeros as spreadsheets write. */
    private String wholeBigint() {
        return when(
                number() + " BETWEEN -9223372036854775808 AND 9223372036854775807 AND " + number() + " % 1 = 0",
                text() + "::numeric::bigint");
    }

    private String parsed(String function, DateFormat format) {
        return function + "(" + text() + ", " + Quote.literal(format.format()) + ")";
    }

    private String whenDate(String result) {
        return when(
                dateFormat == null
                        ? "dq.is_usual_date(" + text() + ") OR " + text() + " ~ "
                                + Quote.literal(DateFormat.ISO_PATTERN)
                        : text() + " ~ " + Quote.literal(dateFormat.pattern()),
                result);
    }

    /** What is left between the leading and trailing digits. It proves a plain number in half a pattern's time. */
    private static String insideDigits(String text) {
        return "btrim(textsend(" + text + "), '0123456789'::bytea)";
    }

    private static String when(String condition, String result) {
        return "CASE WHEN " + condition + " THEN " + result + " END";
    }

    private static String when(String condition, String result, String otherwise) {
        return "CASE WHEN " + condition + " THEN " + result + " ELSE " + otherwise + " END";
    }
}
