package sluice.engine.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import sluice.engine.plan.ColumnFeed;
import sluice.engine.plan.Stage;
import sluice.sql.Cell;

/**
 * The SQL that writes the warehouse. A row that has not changed is not rewritten.
 *
 * @param rows a FROM item, under the stage's alias, of the rows to load
 */
record LoadStatements(LoadPlan plan, Stage stage, String rows, LocalDate runDate) {

    List<String> all() {
        return switch (plan.mode()) {
            case APPEND -> List.of(insert(Map.of()));
            case UPSERT -> List.of(upsert());
            case REPLACE ->
                plan.keys().isEmpty()
                        ? List.of("DELETE FROM " + table(), insert(Map.of()))
                        : List.of(deleteAbsent(), upsert());
            case SCD2 -> versions(requireNonNull(plan.validity()));
        };
    }

    /** Rejected rows count as present, so that none deletes its warehouse row. */
    private String deleteAbsent() {
        return "DELETE FROM %s AS dq_old\nWHERE NOT EXISTS (SELECT FROM %s WHERE %s)"
                .formatted(table(), stage.from(), KeyGate.same(plan.keys()));
    }

    private String upsert() {
        List<ColumnFeed> all = plan.fit().feeds();
        return merge(sameKey())
                + update(plan.attributes(), assignments(plan.attributes()))
                + "\nWHEN NOT MATCHED THEN INSERT (%s) OVERRIDING SYSTEM VALUE VALUES (%s)"
                        .formatted(
                                list(all, each -> each.target().sql()),
                                list(all, each -> "dq_new." + each.target().sql()));
    }

    /** Closes the versions whose history changed. Those keys and new ones then have no current version, and get one. */
    private List<String> versions(Validity validity) {
        String current = sameKey() + " AND " + validity.isCurrent("dq_old");
        String closing = validity.closing(runDate).entrySet().stream()
                .map(each -> each.getKey() + " = " + each.getValue())
                .collect(joining(", "));
        String updates = update(plan.historical(), closing) + update(plan.changing(), assignments(plan.changing()));
        String opening = insert(validity.opening(runDate))
                + "\nWHERE NOT EXISTS (SELECT FROM %s AS dq_old WHERE %s)".formatted(table(), current);
        return updates.isEmpty() ? List.of(opening) : List.of(merge(current) + updates, opening);
    }

    private String insert(Map<String, String> more) {
        String columns = Stream.concat(
                        plan.fit().feeds().stream().map(each -> each.target().sql()), more.keySet().stream())
                .collect(joining(", "));
        String values =
                Stream.concat(Stream.of("dq_new.*"), more.values().stream()).collect(joining(", "));
        return "INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE\nSELECT %s FROM %s"
                .formatted(table(), columns, values, converted());
    }

    private String merge(String on) {
        return "MERGE INTO %s AS dq_old\nUSING %s\nON %s".formatted(table(), converted(), on);
    }

    private static String update(List<ColumnFeed> watched, String assignments) {
        return watched.isEmpty()
                ? ""
                : "\nWHEN MATCHED AND (%s) THEN UPDATE SET %s"
                        .formatted(
                                watched.stream()
                                        .map(each -> read("dq_old", each) + " IS DISTINCT FROM " + read("dq_new", each))
                                        .collect(joining(" OR ")),
                                assignments);
    }

    /**
     * In key order, so that the target's index and pages are visited once each. OFFSET 0 keeps a conversion from being
     * tried on a row that is about to be filtered out.
     */
    private String converted() {
        String order = plan.keys().isEmpty()
                ? ""
                : " ORDER BY " + list(plan.keys(), key -> key.target().sql());
        return "(SELECT %s FROM %s%s OFFSET 0) AS dq_new"
                .formatted(
                        list(
                                plan.fit().feeds(),
                                each -> each.value() + " AS " + each.target().sql()),
                        rows,
                        order);
    }

    private String sameKey() {
        return plan.keys().stream()
                .map(key -> "dq_old.%1$s = dq_new.%1$s".formatted(key.target().sql()))
                .collect(joining(" AND "));
    }

    private static String assignments(List<ColumnFeed> columns) {
        return list(
                columns, each -> "%1$s = dq_new.%1$s".formatted(each.target().sql()));
    }

    /** A target column in a form that shows any change, even one of letter case in a type that ignores it. */
    static String read(String alias, ColumnFeed feed) {
        Cell cell = new Cell(alias, feed.target(), false, null);
        return feed.target().isText() ? cell.text() : cell.key();
    }

    private static String list(List<ColumnFeed> columns, Function<ColumnFeed, String> sql) {
        return columns.stream().map(sql).collect(joining(", "));
    }

    private String table() {
        return plan.table().sql();
    }
}
