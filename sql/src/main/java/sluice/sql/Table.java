package sluice.sql;

import java.util.List;
import java.util.Optional;

/** A table or view, as far as rules are concerned. */
public record Table(TableName name, List<Column> columns) {

    public Optional<Column> find(String columnName) {
        return columns.stream().filter(c -> c.name().equals(columnName)).findFirst();
    }

    /** The column that a parameter names. Another letter case is accepted when only one column fits. */
    public Column column(String written) {
        return find(written).orElseGet(() -> {
            List<String> fitting =
                    columnNames().stream().filter(written::equalsIgnoreCase).toList();
            if (fitting.size() == 1) {
                return column(fitting.get(0));
            }
            throw new Mistake(
                    fitting.isEmpty()
                            ? name + " has no column " + written + "." + Spelling.didYouMean(written, columnNames())
                            : written + " could be any of " + fitting + " in " + name + ". Use the exact letter case.");
        });
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }
}
