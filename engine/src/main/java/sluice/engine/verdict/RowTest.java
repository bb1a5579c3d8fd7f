package sluice.engine.verdict;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Catalog;
import sluice.engine.db.FunctionTraits;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Logic;
import sluice.engine.plan.Scope;
import sluice.sql.Mentions;
import sluice.sql.Quote;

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

    /**
     * The hits of this test alone, among the rows that meet a filter. WHERE reorders its conditions by cost, so any that
     * must come first get a query level of their own.
     */
    String query(@Nullable String filter) {
        Scope scope = check.scope();
        List<String> levels = new ArrayList<>(Stream.ofNullable(filter).toList());
        List<Term> plain = new ArrayList<>();
        for (Term term : terms) {
            if (term.mentions().subquery()) {
                levels.addAll(thenSubquery(plain, term));
                plain.clear();
            } else {
                plain.add(term);
            }
        }
        if (!plain.isEmpty()) {
            levels.add("(" + Term.inOrder(plain) + ") IS TRUE");
        }
        String from = scope.from();
        for (int i = 0; i < levels.size() - 1; i++) {
            String identity =
                    i == 0 && !scope.standsIn() && !scope.stage().rowId().isCarried() ? scope.rowId() + ", " : "";
            from = "(SELECT %s* FROM %s WHERE %s OFFSET 0) AS %s"
                    .formatted(identity, from, levels.get(i), Quote.identifier(scope.alias()));
        }
        return "%sSELECT %s, %d, NULL::text FROM %s\nWHERE %s"
                .formatted(scope.prefix(), scope.rowId(), check.number(), from, levels.get(levels.size() - 1));
    }

    /** Only a subquery that stands bare can become a join. EXISTS follows the scan's own filter without being made to. */
    private static List<String> thenSubquery(List<Term> plain, Term subquery) {
        if (plain.isEmpty()) {
            return List.of(subquery.sql());
        }
        String first = "(" + Term.inOrder(plain) + ") IS TRUE";
        boolean exists =
                subquery.text().at(subquery.text().startsWith("not") ? 1 : 0).is("exists");
        return exists ? List.of(first + " AND " + subquery.sql()) : List.of(first, subquery.sql());
    }
}
