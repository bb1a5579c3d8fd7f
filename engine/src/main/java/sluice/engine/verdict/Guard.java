package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import sluice.engine.db.Session;
import sluice.engine.plan.Flags;
import sluice.engine.plan.Scope;
import sluice.sql.Mentions;
import sluice.sql.Quote;
import sluice.sql.SqlText;

/**
 * Evaluates a condition for one row at a time and catches its data errors. It is several times slower than a plain
 * pass, so it is kept for the rows and rules that need it.
 */
final class Guard {
    private static final String FUNCTION = "pg_temp.sluice_guard";

    private Guard() {}

    /**
     * Lends the action an expression over the scope's row. It is NULL where the condition is not true, empty where it
     * is, and otherwise the error.
     */
    static <T> T with(Session session, Scope scope, String condition, Function<String, T> action) {
        String row = Quote.identifier(scope.alias());
        Mentions mentions = Mentions.in(SqlText.parse("rule", condition));
        String outcome = "CASE WHEN " + condition + " THEN '' END";
        // Without a FROM, PL/pgSQL evaluates the expression directly rather than as a query.
        String body = """
                #variable_conflict use_column
                DECLARE %s
                BEGIN
                    RETURN (%s);
                EXCEPTION WHEN data_exception OR integrity_constraint_violation OR cardinality_violation
                    OR plpgsql_error OR syntax_error OR statement_too_complex THEN
                    RETURN coalesce(nullif(SQLERRM, ''), SQLSTATE);
                END""".formatted(
                variables(scope, mentions), mentions.subquery() ? scope.prefix() + "SELECT " + outcome : outcome);
        session.execute("CREATE FUNCTION %s(%s record) RETURNS text LANGUAGE plpgsql AS %s"
                .formatted(FUNCTION, row, Quote.literal(body)));
        T result = action.apply(FUNCTION + "(" + row + ".*)");
        session.execute("DROP FUNCTION " + FUNCTION);
        return result;
    }

    /** Records the check's hits, errors included, among the rows of its scope that meet a filter. */
    static void collect(Workspace workspace, int check, Scope rows, String condition, String filter) {
        // A table's own row does not carry its identity, which only a condition that reads it needs.
        boolean identity = Mentions.in(SqlText.parse("rule", condition)).names().contains("ctid");
        Scope scope = identity ? rows.withIdentity() : rows;
        with(
                workspace.session(),
                scope,
                condition,
                outcome -> workspace.session().execute("""
                INSERT INTO %1$s %2$sSELECT %3$s, %4$d, nullif(outcome, '')
                FROM (SELECT %5$s, %6$s FROM %7$s WHERE %8$s OFFSET 0) AS guarded (%3$s, outcome)
                WHERE outcome IS NOT NULL""".formatted(
                                Workspace.HITS,
                                scope.prefix(),
                                scope.stage().rowId().columns(),
                                check,
                                scope.rowId(),
                                outcome,
                                scope.from(),
                                filter)));
    }

    /** A condition that evaluates the expressions and is never true, so that only their errors are hits. */
    static String raisesIn(List<SqlText> expressions) {
        return expressions.stream()
                .map(e -> "num_nulls(" + e.bracketed() + ") < 0")
                .collect(joining(" OR "));
    }

    /** A variable for each column lets the condition name it bare. */
    private static String variables(Scope scope, Mentions mentions) {
        Map<String, String> types = new LinkedHashMap<>();
        scope.stage().columns().forEach(column -> types.put(column.name(), column.baseType() + column.collate()));
        if (scope.flags()) {
            types.putAll(Map.of(
                    Flags.RULE_ID,
                    "text",
                    Flags.WARNING_ID,
                    "text",
                    Flags.DUPLICATE,
                    scope.stage().duplicateType()));
        }
        if (scope.standsIn()) {
            types.put("ctid", "tid");
        }
        types.keySet().retainAll(mentions.names());
        return types.entrySet().stream()
                .map(variable -> "%1$s %2$s := %3$s.%1$s;"
                        .formatted(
                                Quote.identifier(variable.getKey()),
                                variable.getValue(),
                                Quote.identifier(scope.alias())))
                .collect(joining(" "));
    }
}
