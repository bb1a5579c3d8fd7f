package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sluice.engine.db.DatabaseError;
import sluice.engine.plan.Check;
import sluice.engine.plan.Scope;
import sluice.sql.Mistake;
import sluice.sql.Parts;
import sluice.sql.Quote;
import sluice.sql.SqlText;

/** Runs passes, and when one raises, narrows it down to the rule and then to the rows at fault. */
public record Isolation(Workspace workspace) {
    /** Raised by a function marked parallel safe that is not. It works once the guard makes the query serial. */
    private static final String NOT_IN_PARALLEL = "25000";
    /** Each part of a range of pages that raised reruns the rule's subqueries once. */
    private static final int PARTS = 8;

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
            requireSoundSubqueries(test);
            failure = attempt(() -> narrow(test));
        }
        if (failure.isPresent()) {
            throw test.check().cannotRun(failure.get());
        }
    }

    /** A subquery that raises whatever the row would otherwise reject every row, for the fault of one. */
    private void requireSoundSubqueries(RowTest test) {
        test.terms().stream()
                .flatMap(term -> Parts.subqueries(term.text()).stream())
                .map(query -> test.check().scope().prefix() + "SELECT count(whole::text) FROM " + query.bracketed()
                        + " AS whole")
                .flatMap(query -> attempt(() -> workspace.session().execute(query)).stream())
                .filter(DatabaseError::isDataError)
                .findFirst()
                .ifPresent(error -> {
                    throw new Mistake(
                            test.check().cannotRun(error).getMessage() + " It is raised inside a subquery,"
                                    + " for all rows alike. Make the subquery skip such values, as with WHERE dq.can_cast(x, 'int').");
                });
    }

    /** Most errors come from casting a column. Then only the rows whose cast fails need the guard. */
    private void narrow(RowTest test) {
        Scope scope = test.check().scope();
        String castable = castable(scope, test.terms().stream().map(Term::text));
        if (!castable.isEmpty() && collects(test, castable)) {
            guard(test, "NOT (" + castable + ")");
        } else if (test.standsAlone()) {
            String pages =
                    "SELECT max(pg_relation_size(oid)) / current_setting('block_size')::int FROM pg_class WHERE oid IN (%s::regclass, %s::regclass) OR oid = ANY (%s)"
                            .formatted(
                                    Quote.literal(scope.stage().source().sql()),
                                    Quote.literal(
                                            scope.stage().origin().source().sql()),
                                    scope.stage().relation().familyArray());
            narrowByPages(test, 0, workspace.session().one(pages, row -> row.getLong(1)));
        } else {
            guard(test, "true");
        }
    }

    /** The condition that each cast of a column in the texts will succeed. Empty if there is none. */
    public static String castable(Scope scope, Stream<SqlText> texts) {
        return texts.flatMap(text ->
                        Parts.casts(text, scope.alias(), scope.stage().table().columnNames()).stream())
                .distinct()
                .map(cast ->
                        "dq.can_cast(%s::text, %s) IS NOT FALSE".formatted(cast.value(), Quote.literal(cast.type())))
                .collect(joining(" AND "));
    }

    /** The guard runs a subquery once for each row, so it is kept to the pages that raise. */
    private void narrowByPages(RowTest test, long from, long to) {
        long size = Math.max(1, (to - from + PARTS - 1) / PARTS);
        for (long start = from; start < to; start += size) {
            long end = Math.min(to, start + size);
            String pages = "%1$s >= '(%2$d,0)' AND %1$s < '(%3$d,0)'"
                    .formatted(Quote.identifier(test.check().scope().alias()) + ".ctid", start, end);
            if (collects(test, pages)) {
                continue;
            }
            if (end - start > 1) {
                narrowByPages(test, start, end);
            } else {
                guard(test, pages);
            }
        }
    }

    private boolean collects(RowTest test, String rows) {
        return attempt(() -> workspace.collect(test.query(rows))).isEmpty();
    }

    private void guard(RowTest test, String rows) {
        String asWritten = Term.inOrder(
                test.withTerms(term -> term.runAs(term.text().bracketed())).terms());
        Guard.collect(workspace, test.check().number(), test.check().scope(), asWritten, rows);
    }

    /** The rows that a rule over several rows applies to. A row for which where raises breaks the rule, and is left out. */
    Scope rowsOf(Check check) {
        SqlText where = check.where();
        if (where == null) {
            return check.scope();
        }
        Scope plain = check.scope().unaliased();
        String everyRow = plain.prefix() + "SELECT count(" + where.bracketed() + ") FROM " + plain.from();
        if (attempt(() -> workspace.session().execute(everyRow)).isEmpty()) {
            return check.rows();
        }
        Guard.collect(workspace, check.number(), plain, Guard.raisesIn(List.of(where)), "true");
        String raised = workspace.isHit(plain, "dq_hit.rule = " + check.number());
        return check.scope().filtered("CASE WHEN " + raised + " THEN false ELSE " + where.bracketed() + " END");
    }

    private Optional<DatabaseError> attempt(Runnable action) {
        return workspace.session().attempt(action);
    }
}
