package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sluice.engine.db.Catalog;
import sluice.engine.db.FunctionTraits;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Logic;
import sluice.sql.Mentions;

/** A check whose logic is a condition, taken apart into its terms. */
record RowTest(Check check, List<Term> terms) {

    static List<RowTest> of(List<Check> checks, Session session) {
        List<Check> conditions = checks.stream()
                .filter(check -> check.logic() instanceof Logic.Condition)
                .toList();
        Set<String> called = conditions.stream()
                .flatMap(check -> check.terms().stream())
                .flatMap(text -> Mentions.in(text).functions().stream())
                .collect(Collectors.toSet());
        Map<String, FunctionTraits> functions = called.isEmpty() ? Map.of() : new Catalog(session).functions(called);
        return conditions.stream()
                .map(check -> new RowTest(
                        check,
                        check.terms().stream()
                                .map(text -> Term.of(text, functions))
                                .toList()))
                .toList();
    }

    /** A subquery inside a shared pass could not become a join, and would run once for each row. */
    boolean standsAlone() {
        return check.scope().with() != null
                || terms.stream().anyMatch(term -> term.mentions().subquery());
    }

    RowTest withTerms(UnaryOperator<Term> rewrite) {
        return new RowTest(check, terms.stream().map(rewrite).toList());
    }

    boolean serial() {
        return terms.stream().anyMatch(term -> term.functions().serial());
    }

    int patterns() {
        return terms.stream().mapToInt(Term::patterns).sum();
    }

    /** The hits of this test alone, over any FROM item that goes by the scope's alias. */
    String query(String from) {
        List<Term> leading =
                terms.stream().takeWhile(term -> !term.mentions().subquery()).toList();
        // WHERE reorders its conditions by cost. Wrapping the leading ones keeps a guard ahead of what it guards.
        Stream<String> guarded =
                leading.isEmpty() ? Stream.empty() : Stream.of("(" + Term.inOrder(leading) + ") IS TRUE");
        String where = Stream.concat(
                        guarded, terms.stream().skip(leading.size()).map(Term::sql))
                .collect(joining("\n  AND "));
        return "%sSELECT %s, %d, NULL::text FROM %s\nWHERE %s"
                .formatted(check.scope().prefix(), check.scope().rowId(), check.number(), from, where);
    }
}
