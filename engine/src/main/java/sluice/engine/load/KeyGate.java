package sluice.engine.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import sluice.engine.load.LoadParameters.Mode;
import sluice.engine.plan.Check;
import sluice.engine.plan.ColumnFeed;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Workspace;
import sluice.sql.Column;
import sluice.sql.Quote;

/** Rejects the rows, among those that have passed everything else, whose key the warehouse would refuse. */
record KeyGate(Workspace workspace, Check check, LoadPlan plan, Delivery delivery) {

    void close() {
        Set<List<ColumnFeed>> unique = new LinkedHashSet<>(plan.fit().uniqueKeys());
        if (!plan.keys().isEmpty() && unique.stream().noneMatch(this::isLoadKey)) {
            unique.add(plan.keys());
        }
        if (!delivery.overtaken()) {
            unique.forEach(this::rejectTaken);
            plan.fixed().forEach(this::rejectChanged);
        }
        unique.forEach(this::rejectRepeated);
    }

    private void rejectTaken(List<ColumnFeed> key) {
        String reason = names(key) + " is already in " + plan.table();
        if (plan.mode() == Mode.APPEND) {
            // A row that this delivery has already appended would otherwise clash with itself.
            String fresh = delivery.isNew()
                    ? ""
                    : " AND NOT EXISTS (SELECT FROM %s WHERE dq_hash = %s)"
                            .formatted(Delivery.APPENDED, delivery.hash());
            reject(inTarget(same(key)) + fresh, reason);
        } else if (!plan.keys().isEmpty() && !isLoadKey(key)) {
            // A replace is about to delete the rows whose key the stage lacks, which frees their values.
            String stays = plan.mode() == Mode.REPLACE
                    ? " AND EXISTS (SELECT FROM " + stage().from() + " WHERE " + same(plan.keys()) + ")"
                    : "";
            reject(inTarget(same(key) + " AND NOT (" + same(plan.keys()) + ")" + stays), reason);
        }
    }

    private void rejectChanged(ColumnFeed fixed) {
        String differs = LoadStatements.differs(fixed, fixed.valueOrNull());
        reject(
                inTarget(same(plan.keys()) + " AND "
                        + requireNonNull(plan.validity()).isCurrent("dq_old") + " AND " + differs),
                fixed.target().name() + " is fixed, and differs from " + plan.table());
    }

    /** As in a de-dupe with no order, content decides which row keeps the key. */
    private void rejectRepeated(List<ColumnFeed> key) {
        Stage stage = stage();
        String values = key.stream().map(ColumnFeed::valueOrNull).collect(joining(", "));
        String columns = key.stream().map(each -> each.target().sql()).collect(joining(", "));
        // Sorting hashes first is cheaper than sorting keys, and most batches have no repeat at all.
        String hash = key.stream()
                .map(each -> each.valueOrNull() + (each.target().family() == Column.Family.OPAQUE ? "::text" : ""))
                .collect(joining(", ", "hash_record_extended(ROW(", "), 0)"));
        if (workspace.large() && workspace.storeRepeats(check.scope(), hash, "true") == 0) {
            return;
        }
        workspace.collect("""
                SELECT %1$s, %2$d, %3$s
                FROM (SELECT %4$s, %5$s, row_number() OVER (PARTITION BY %5$s ORDER BY ROW(%6$s)::text COLLATE "C")
                      FROM %7$s WHERE %8$s AND %9$s) AS ranked (%1$s, %10$s, dq_rank)
                WHERE dq_rank > 1 AND ROW(%10$s) IS NOT NULL""".formatted(
                        stage.rowId().columns(),
                        check.number(),
                        Quote.literal(names(key) + " repeats in the batch, and is a key of " + plan.table()),
                        check.scope().rowId(),
                        values,
                        stage.cells(),
                        stage.from(),
                        workspace.large() ? hash + " IN (TABLE " + Workspace.REPEATS + ")" : "true",
                        passing(),
                        columns));
    }

    private void reject(String condition, String reason) {
        workspace.collect("SELECT %s, %d, %s FROM %s WHERE %s AND %s"
                .formatted(
                        check.scope().rowId(),
                        check.number(),
                        Quote.literal(reason),
                        stage().from(),
                        condition,
                        passing()));
    }

    private boolean isLoadKey(List<ColumnFeed> key) {
        return Set.copyOf(key).equals(Set.copyOf(plan.keys()));
    }

    private String inTarget(String condition) {
        return inTarget(plan, condition);
    }

    static String inTarget(LoadPlan plan, String condition) {
        return "EXISTS (SELECT FROM " + plan.table().sql() + " AS dq_old WHERE " + condition + ")";
    }

    private String passing() {
        return "NOT " + workspace.isHit(check.scope(), "dq_rejects");
    }

    static String same(List<ColumnFeed> key) {
        return key.stream()
                .map(each -> "dq_old." + each.target().sql() + " = " + each.valueOrNull())
                .collect(joining(" AND "));
    }

    private static String names(List<ColumnFeed> key) {
        return key.stream().map(each -> each.target().name()).collect(joining(", "));
    }

    private Stage stage() {
        return check.scope().stage();
    }
}
