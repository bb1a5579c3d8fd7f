package sluice.engine.verdict;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import sluice.engine.db.Catalog;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Logic;
import sluice.engine.plan.Plan;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Shaping;
import sluice.engine.plan.Stage;
import sluice.sql.Mistake;
import sluice.sql.SqlText;
import sluice.sql.Table;
import sluice.sql.TableName;

/** Works out the output values. A row whose shaping raises breaks that rule, gets NULL from it, and the run goes on. */
final class Shaper {
    private final Workspace workspace;
    private final Session session;
    private final Plan plan;
    private final Isolation isolation;
    private final Set<Integer> isolated = new HashSet<>();

    Shaper(Workspace workspace, Plan plan) {
        this.workspace = workspace;
        this.session = workspace.session();
        this.plan = plan;
        this.isolation = new Isolation(workspace);
    }

    void apply(Check check, Procedure procedure) {
        if (procedure.readsRows()) {
            survivingErrors(List.of(check), check.number() - 1, () -> procedure.apply(check, isolation.rowsOf(check)));
        }
    }

    void store(List<Check> checks) {
        survivingErrors(checks, Integer.MAX_VALUE, plan.shaping()::store);
    }

    /** Most batches raise nothing, so the rows that do are only looked for once one has. */
    private void survivingErrors(List<Check> checks, int upToRule, Runnable action) {
        Optional<DatabaseError> failure = session.attempt(action);
        if (failure.filter(DatabaseError::isDataError).isPresent()) {
            for (Shaping.Step step : plan.shaping().steps()) {
                Check check = step.check();
                if (check != null && check.number() <= upToRule && isolated.add(check.number())) {
                    isolate(step, check);
                }
            }
            failure = session.attempt(action);
        }
        failure.ifPresent(error -> {
            throw checks.size() == 1
                    ? checks.get(0).cannotRun(error)
                    : new Mistake("The rows cannot be shaped: " + error.textWithoutValues());
        });
    }

    /** A layer that has joins or shares values is Sluice's own SQL, in which only the user's where can raise. */
    private void isolate(Shaping.Step step, Check check) {
        List<SqlText> raising =
                step.layer().joins().isEmpty() && step.layer().shared().isEmpty()
                        ? step.expressions().values().stream()
                                .map(sql -> SqlText.parse("template", sql))
                                .toList()
                        : Stream.ofNullable(check.where()).toList();
        if (raising.isEmpty()) {
            return;
        }
        String raised = " FROM " + Workspace.HITS + " WHERE rule = " + check.number() + " AND error IS NOT NULL";
        session.execute("DELETE" + raised);
        Check probe = check.as(new Logic.Condition(SqlText.parse("template", Guard.raisesIn(raising))));
        isolation.run(new Pass(RowTest.of(List.of(probe), session)));
        if (!session.ask("EXISTS (SELECT" + raised + ")")) {
            return;
        }
        Stage input = step.input();
        TableName rows = workspace.table(
                "raised_" + check.number(), "AS SELECT " + input.rowId().columns() + raised);
        Table view = new Catalog(session).require(step.view()).table();
        session.execute("ANALYZE " + rows.sql());
        session.execute(step.definition(
                "LEFT JOIN " + rows.sql() + " AS dq_raised ON " + input.rowId().joins(input.alias(), "dq_raised"),
                (column, sql) -> "(CASE WHEN dq_raised.dq_row IS NULL THEN %s END)::%s"
                        .formatted(sql, view.column(column).type())));
    }
}
