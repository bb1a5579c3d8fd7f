package sluice.engine.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;
import sluice.sql.Column;

/**
 * How shaped rows differ from the stage's own.
 *
 * @param origin the rows as they arrived
 * @param sources for each column that a rule has written, the source columns that its value comes from
 */
public record Shape(Stage origin, List<Column> columns, Map<String, Set<String>> sources) {
    /** Where shaped rows keep the source value of a column that has been written over. */
    static String originalOf(Stage origin, String column) {
        return "dq_was_" + origin.table().columnNames().indexOf(column);
    }
}
