package sluice.sql;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's name as the catalogue holds it. */
public record TableName(@Nullable String schema, String table) {
    /** PostgreSQL silently cuts longer names. */
    private static final int MAX_BYTES = 63;

    /** Reads a name written as in SQL. */
    public static TableName parse(String written) {
        List<Token> tokens = Lexer.read("table name", written);
        if (tokens.size() == 1 && tokens.get(0).isName()) {
            return new TableName(null, tokens.get(0).name());
        }
        if (tokens.size() == 3
                && tokens.get(0).isName()
                && tokens.get(1).is(".")
                && tokens.get(2).isName()) {
            return new TableName(tokens.get(0).name(), tokens.get(2).name());
        }
        throw new Mistake(written + " is not a table name. Write it as in SQL: stage.orders or \"Stage\".\"Orders\".");
    }

    public boolean fits() {
        return table.getBytes(StandardCharsets.UTF_8).length <= MAX_BYTES;
    }

    public TableName withSuffix(String suffix) {
        return new TableName(schema, table + suffix);
    }

    public TableName unqualified() {
        return new TableName(null, table);
    }

    public String sql() {
        return (schema == null ? "" : Quote.identifier(schema) + ".") + Quote.identifier(table);
    }

    /** For messages: quoted only where it has to be. */
    @Override
    public String toString() {
        return sql().replaceAll("(?<=^|\"\\.)\"([a-z_][a-z0-9_]*)\"(?=\\.\"|$)", "$1");
    }
}
