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
import sluice.sql.Column;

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

    /** Rejected rows count as present, even one whose key, such as 2.0 for 2, is itself what does not fit. */
    private String deleteAbsent() {
        String meant = plan.keys().stream()
                .map(key -> new Cell("dq_old", key.target(), true, null).matches(key.source()))
                .collect(joining(" AND "));
        return "DELETE FROM %1$s AS dq_old\nWHERE NOT EXISTS (SELECT FROM %2$s WHERE %3$s)\n  AND NOT EXISTS (SELECT FROM %2$s WHERE %4$s)"
                .formatted(table(), stage.from(), KeyGate.same(plan.keys()), meant);
    }

    private String upsert() {
        List<ColumnFeed> all = plan.fit().feeds();
        return merge(sameKey())
                + overwrite("", plan.attributes())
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
        String updates = validity.isOnlyOneToday("dq_old", plan.fit().target(), runDate)
                        .map(today -> overwrite("AND " + today + " ", plan.attributes()))
                        .orElse("")
                + update("", plan.historical(), closing)
                + overwrite("", plan.changing());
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

    private static String update(String when, List<ColumnFeed> watched, String assignments) {
        String changed = watched.stream()
                .map(each -> differs(each, "dq_new." + each.target().sql()))
                .collect(joining(" OR "));
        return watched.isEmpty()
                ? ""
                : "\nWHEN MATCHED %sAND (%s) THEN UPDATE SET %s".formatted(when, changed, assignments);
    }

    private static String overwrite(String when, List<ColumnFeed> columns) {
        return update(
                when,
                columns,
                list(
                        columns,
                        each -> "%1$s = dq_new.%1$s".formatted(each.target().sql())));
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

    /** The condition that a value differs from the warehouse row's, be it only in letter case or a trailing zero. */
    static String differs(ColumnFeed feed, String value) {
        Column column = feed.target();
        boolean fixedScale = column.isNumber() && !column.type().equals(column.baseType());
        String form = column.exact() || fixedScale ? "" : "::text COLLATE \"C\"";
        return "dq_old." + column.sql() + form + " IS DISTINCT FROM " + value + form;
    }

    private static String list(List<ColumnFeed> columns, Function<ColumnFeed, String> sql) {
        return columns.stream().map(sql).collect(joining(", "));
    }

    private String table() {
        return plan.table().sql();
    }
}
