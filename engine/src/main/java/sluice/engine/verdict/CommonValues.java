package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import sluice.engine.db.Session;
import sluice.engine.plan.Scope;
import sluice.engine.plan.Stage;
import sluice.sql.Column;
import sluice.sql.Mentions;
import sluice.sql.Quote;

/**
 * Spares costly terms most of their work. A term over one column is evaluated once for each value in a sample, and a
 * row that holds one of those values then costs only a hash lookup. Any other value is evaluated as written, so what
 * the sample happens to hold changes the time taken and nothing else.
 */
final class CommonValues {
    private static final String SAMPLE = "sluice_sample";
    private static final long MAX_SAMPLE_ROWS = 200_000;
    private static final int MAX_VALUE_BYTES = 200;
    /** Below this share of rows with a known value, the lookups cost about what they save. */
    private static final double MIN_COVERAGE = 0.3;

    private static final Set<String> SYSTEM_COLUMNS = Set.of("ctid", "tableoid", "xmin", "xmax", "cmin", "cmax");

    private final Workspace workspace;
    private final Stage stage;
    private final Map<String, String> equivalents = new HashMap<>();

    CommonValues(Workspace workspace, Stage stage) {
        this.workspace = workspace;
        this.stage = stage;
    }

    List<RowTest> speedUp(List<RowTest> tests, long rows, Tuning tuning) {
        Map<Column, Set<String>> terms = new LinkedHashMap<>();
        tests.stream()
                .flatMap(test -> test.terms().stream())
                .forEach(term -> soleColumn(term)
                        .ifPresent(column -> terms.computeIfAbsent(column, key -> new LinkedHashSet<>())
                                .add(term.sql())));
        if (terms.isEmpty()) {
            return tests;
        }
        String columns = terms.keySet().stream().map(Column::sql).collect(joining(", "));
        double share = Math.min(tuning.sampleShare(), (double) MAX_SAMPLE_ROWS / Math.max(rows, 1));
        workspace.store(
                SAMPLE,
                columns,
                "SELECT %s FROM %s TABLESAMPLE SYSTEM (%s) REPEATABLE (1)"
                        .formatted(columns, stage.source().sql(), share * 100));
        terms.forEach(this::learn);
        return tests.stream()
                .map(test -> new RowTest(
                        test.check(),
                        test.terms().stream()
                                .map(term -> term.runAs(equivalents.getOrDefault(term.sql(), term.sql())))
                                .toList()))
                .toList();
    }

    /** The one column that decides a term, if the term is worth the trouble. */
    private Optional<Column> soleColumn(Term term) {
        Mentions mentions = term.mentions();
        List<Column> named = stage.columns().stream()
                .filter(column -> mentions.names().contains(column.name()))
                .toList();
        boolean costly =
                term.patterns() > 0 || mentions.cast() || term.functions().costly();
        boolean decided = named.size() == 1
                && named.get(0).isText()
                && named.get(0).exact()
                && !mentions.subquery()
                && !term.functions().isVolatile()
                && Collections.disjoint(mentions.names(), SYSTEM_COLUMNS)
                && !Mentions.readsBeyond(
                        term.text(), stage.alias(), List.of(named.get(0).name()));
        return costly && decided ? Optional.of(named.get(0)) : Optional.empty();
    }

    private void learn(Column column, Set<String> terms) {
        Session session = workspace.session();
        workspace.store(
                "sluice_values",
                column.sql() + ", dq_times",
                "SELECT %s, count(*) FROM pg_temp.%s GROUP BY 1".formatted(column.sql(), SAMPLE));
        // The share of values seen only once estimates the share of rows whose value was not seen at all.
        if (!session.ask("1 - count(*) FILTER (WHERE dq_times = 1) / sum(dq_times) >= " + MIN_COVERAGE
                + " FROM pg_temp.sluice_values")) {
            return;
        }
        for (String term : terms) {
            // A term that fails here is left as written, for the pass to report.
            session.attempt(() -> remember(column, term));
        }
    }

    private void remember(Column column, String term) {
        int list = workspace.newList();
        String value = stage.cell(column).sql();
        List<Boolean> usual = Guard.with(
                workspace.session(),
                Scope.of(stage, false),
                term,
                outcome -> workspace
                        .session()
                        .query(
                                """
                WITH usual AS (
                    SELECT outcome IS NOT NULL AS is_true, array_agg(value) AS items
                    FROM (SELECT %1$s, dq_times, %2$s FROM pg_temp.sluice_values AS %3$s
                          WHERE octet_length(%1$s) <= %4$d OFFSET 0) AS judged (value, times, outcome)
                    WHERE coalesce(outcome, '') = '' GROUP BY 1 ORDER BY sum(times) DESC LIMIT 1),
                kept AS (INSERT INTO %5$s SELECT %6$d, items FROM usual)
                SELECT is_true FROM usual""".formatted(
                                                value,
                                                outcome,
                                                Quote.identifier(stage.alias()),
                                                MAX_VALUE_BYTES,
                                                Workspace.LISTS,
                                                list),
                                row -> row.getBoolean(1)));
        usual.forEach(isTrue -> equivalents.put(
                term,
                "(CASE WHEN %s = ANY (dq.remembered(%d, NULL::text)) THEN %b ELSE %s END)"
                        .formatted(value, list, isTrue, term)));
    }
}
