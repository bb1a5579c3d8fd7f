package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import sluice.engine.db.DatabaseError;
import sluice.engine.plan.Check;
import sluice.engine.plan.Scope;
import sluice.sql.Mentions;
import sluice.sql.Quote;
import sluice.sql.SqlText;

/** Runs passes, and when one raises, narrows it down to the rule and then to the rows at fault. */
record Isolation(Workspace workspace) {
    /** Raised by a function marked parallel safe that is not. It works once the guard makes the query serial. */
    private static final String NOT_IN_PARALLEL = "25000";

    void run(Pass pass) {
        Optional<DatabaseError> failure = attempt(() -> workspace.collect(pass.query()));
        if (failure.isEmpty()) {
            return;
        }
        if (pass.tests().size() > 1) {
            pass.halves().forEach(this::run);
            return;
        }
        RowTest test = pass.tests().get(0);
        if (failure.get().isDataError() || failure.get().isAny(NOT_IN_PARALLEL)) {
            failure = attempt(() -> guard(test));
        }
        if (failure.isPresent()) {
            throw test.check().cannotRun(failure.get());
        }
    }

    /** Most errors come from casting a column. Then only the rows whose cast fails need the guard. */
    private void guard(RowTest test) {
        Check check = test.check();
        String condition = Term.inOrder(test.terms().stream()
                .map(term -> term.runAs(term.text().bracketed()))
                .toList());
        String castable = castable(test);
        String rest = "(SELECT %s* FROM %s WHERE %s OFFSET 0) AS %s"
                .formatted(
                        check.scope().standsIn() ? "" : check.scope().rowId() + ", ",
                        check.scope().from(),
                        castable,
                        Quote.identifier(check.scope().alias()));
        boolean restDone = !castable.isEmpty()
                && attempt(() -> workspace.collect(test.query(rest))).isEmpty();
        Guard.collect(workspace, check, condition, restDone ? "NOT (" + castable + ")" : "true");
    }

    private static String castable(RowTest test) {
        Scope scope = test.check().scope();
        List<String> columns = scope.stage().relation().table().columnNames();
        if (test.terms().stream().anyMatch(term -> Mentions.readsWholeRow(term.text(), scope.alias()))) {
            return "";
        }
        return test.terms().stream()
                .flatMap(term -> Mentions.columnCasts(term.text(), scope.alias(), columns).stream())
                .distinct()
                .map(cast -> "dq.can_cast(%s::text, %s) IS NOT FALSE"
                        .formatted(Quote.identifier(cast.column()), Quote.literal(cast.type())))
                .collect(joining(" AND "));
    }

    /**
     * The rows that a rule over several rows applies to. A row for which where raises breaks the rule, and is left out.
     */
    Scope rowsOf(Check check) {
        SqlText where = check.where();
        if (where == null) {
            return check.scope();
        }
        String everyRow = check.scope().prefix() + "SELECT count(" + where.bracketed() + ") FROM "
                + check.scope().from();
        if (attempt(() -> workspace.session().execute(everyRow)).isEmpty()) {
            return check.rows();
        }
        Guard.collect(workspace, check, Guard.raisesIn(List.of(where)), "true");
        String raised = workspace.isHit(check.scope().alias(), "dq_hit.rule = " + check.number());
        return check.scope().filtered("CASE WHEN " + raised + " THEN false ELSE " + where.bracketed() + " END");
    }

    private Optional<DatabaseError> attempt(Runnable action) {
        return workspace.session().attempt(action);
    }
}
