package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import sluice.engine.db.DatabaseError;
import sluice.engine.plan.Check;
import sluice.engine.plan.Logic;
import sluice.engine.plan.RowId;
import sluice.engine.plan.Scope;
import sluice.engine.plan.Stage;
import sluice.sql.Cell;

/** Finds the duplicates of a rule with keys: in each group of equal keys, every row but the first. */
record KeyDeDupe(Workspace workspace, Check check, Logic.Keys logic, boolean afterDuplicates) {
    /** Each worker holds its own copy of a list. Past this many, a join is the better way. */
    private static final int MAX_LISTED_HASHES = 300_000;

    void run(Scope rows) {
        Optional<String> candidates = workspace.large() ? nominate(rows) : Optional.of("true");
        if (candidates.isEmpty()) {
            return;
        }
        Optional<DatabaseError> failure =
                workspace.session().attempt(() -> workspace.collect(query(rows, candidates.get())));
        if (failure.isPresent() && failure.get().isDataError() && !logic.order().isEmpty()) {
            failure = workspace.session().attempt(() -> runGuarded(rows, candidates.get()));
        }
        if (failure.isPresent()) {
            throw check.cannotRun(failure.get());
        }
    }

    /** Sorting 64-bit hashes is several times faster than sorting keys. A repeated hash only makes a row a candidate. */
    private Optional<String> nominate(Scope rows) {
        Cell first = logic.keys().get(0);
        boolean plain = logic.keys().size() == 1 && first.column().exact() && !logic.nullsEqual();
        String hash = plain ? first.hash(0) : "hash_record_extended(ROW(" + keys() + "), 0)";
        long repeats = workspace.storeRepeats(rows, hash, hasKey());
        if (repeats == 0) {
            return Optional.empty();
        }
        if (repeats > MAX_LISTED_HASHES) {
            return Optional.of(hash + " IN (TABLE " + Workspace.REPEATS + ")");
        }
        int list = workspace.newList();
        workspace
                .session()
                .execute("INSERT INTO %s SELECT %d, array_agg(dq_hash) FROM %s"
                        .formatted(Workspace.LISTS, list, Workspace.REPEATS));
        // CASE keeps the planner from estimating each item of the list.
        return Optional.of("CASE WHEN %s = ANY (dq.remembered(%d, NULL::bigint)) THEN true END".formatted(hash, list));
    }

    /** A row whose order_by raises breaks the rule and drops out. A row with no duplicate never needs ordering. */
    private void runGuarded(Scope rows, String candidates) {
        RowId rowId = rows.stage().rowId();
        workspace.store("sluice_grouped", rowId.columns(), """
                %1$sSELECT %2$s FROM (SELECT %3$s, count(*) OVER (PARTITION BY %4$s) FROM %5$s WHERE %6$s) AS sized (%2$s, size)
                WHERE size > 1""".formatted(
                        rows.prefix(), rowId.columns(), rows.rowId(), keys(), rows.from(), takesPart(candidates)));
        String grouped = "(" + rows.rowId() + ") IN (TABLE pg_temp.sluice_grouped)";
        workspace.collectRaising(check, logic.order(), grouped);
        workspace.collect(
                query(rows, grouped + " AND NOT " + workspace.isHit(rows, "dq_hit.rule = " + check.number())));
    }

    String query(Scope rows, String candidates) {
        Stage stage = rows.stage();
        List<String> order = new ArrayList<>();
        if (logic.preferPassing()) {
            order.add("dq_failing.dq_row IS NOT NULL");
        }
        logic.order().forEach(key -> order.add(key.sql()));
        // Ties break on content, so the survivor does not depend on where rows happen to be stored.
        order.add("ROW(" + stage.cells() + ")::text COLLATE \"C\"");
        String failing = logic.preferPassing() ? workspace.joinFailing(rows) : "";
        return """
                %1$sSELECT %2$s, %3$d, NULL::text
                FROM (SELECT %4$s, row_number() OVER (PARTITION BY %5$s ORDER BY %6$s)
                      FROM %7$s
                      WHERE %8$s) AS ranked (%2$s, rank)
                WHERE rank > 1""".formatted(
                        rows.prefix(),
                        stage.rowId().columns(),
                        check.number(),
                        rows.rowId(),
                        keys(),
                        String.join(", ", order),
                        rows.from() + failing,
                        takesPart(candidates));
    }

    private String takesPart(String candidates) {
        String removed = workspace.isHit(check.scope(), "dq_rejects AND dq_de_dupes AND dq_hit.error IS NULL");
        return hasKey() + " AND " + candidates + (afterDuplicates ? " AND NOT " + removed : "");
    }

    private String hasKey() {
        return logic.nullsEqual()
                ? "true"
                : logic.keys().stream().map(Cell::present).collect(joining(" AND "));
    }

    private String keys() {
        return logic.keys().stream()
                .map(logic.nullsEqual() ? Cell::value : Cell::key)
                .collect(joining(", "));
    }
}
