package sluice.engine.db;

import java.util.List;
import sluice.sql.Quote;
import sluice.sql.Table;
import sluice.sql.TableName;

/**
 * A table or view as the catalogue describes it to the current role.
 *
 * @param stored whether it and all its partitions are ordinary tables, whose rows have an address
 * @param family the IDs of it and its partitions or heirs
 * @param filtered whether row security hides rows from this role
 */
public record Relation(
        long id,
        Table table,
        boolean stored,
        List<Long> family,
        boolean owned,
        boolean lockable,
        boolean filtered,
        boolean analyzed) {

    public String familyArray() {
        return Quote.array(family.stream().map(String::valueOf).toList()) + "::oid[]";
    }

    public TableName name() {
        return table.name();
    }
}
