package sluice.engine.db;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import sluice.sql.Table;

/**
 * A table that rows are to be written to, with what it demands of them.
 *
 * @param required columns that take no NULL
 * @param defaulted columns that the table fills when they are left out
 * @param computed columns that cannot be written
 * @param uniqueKeys the primary key first, if there is one. Partial and expression indexes are left out.
 */
public record Target(
        Relation relation,
        Set<String> required,
        Set<String> defaulted,
        Set<String> computed,
        List<Constraint> constraints,
        List<List<String>> uniqueKeys) {

    /**
     * A CHECK constraint or a foreign key.
     *
     * @param violation a condition over the table's columns, as dq_target, that is true for a row it refuses
     */
    public record Constraint(String name, List<String> columns, String violation) {}

    public static Target of(Session session, Relation relation) {
        String id = Long.toString(relation.id());
        List<Constraint> constraints = session.query(
                Scripts.read("constraints", id),
                row -> new Constraint(row.getString(1), names(row, 2), row.getString(3)));
        List<List<String>> keys = session.query(Scripts.read("unique-keys", id), row -> names(row, 1));
        return session.one(
                Scripts.read("column-demands", id),
                row -> new Target(
                        relation,
                        Set.copyOf(names(row, 1)),
                        Set.copyOf(names(row, 2)),
                        Set.copyOf(names(row, 3)),
                        constraints,
                        keys));
    }

    public Table table() {
        return relation.table();
    }

    private static List<String> names(ResultSet row, int column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
