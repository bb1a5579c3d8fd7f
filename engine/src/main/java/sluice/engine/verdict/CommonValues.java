package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
    private static final double MIN_COVERAGE = 0.5;
    /** A list of more values than this falls out of the processor's cache, and proving a shape is then faster. */
    private static final int CACHED_VALUES = 25_000;

    private static final Set<String> SYSTEM_COLUMNS = Set.of("ctid", "tableoid", "xmin", "xmax", "cmin", "cmax");

    private final Workspace workspace;
    private final Stage stage;
    private long sampled;
    private final Map<String, String> equivalents = new HashMap<>();

    CommonValues(Workspace workspace, Stage stage) {
        this.workspace = workspace;
        this.stage = stage;
    }

    List<RowTest> speedUp(List<RowTest> tests, long rows, Tuning tuning) {
        Map<Column, Map<String, Term>> terms = new LinkedHashMap<>();
        tests.stream()
                .flatMap(test -> test.terms().stream())
                .forEach(term -> soleColumn(term)
                        .ifPresent(column -> terms.computeIfAbsent(column, key -> new LinkedHashMap<>())
                                .put(term.sql(), term)));
        if (terms.isEmpty()) {
            return tests;
        }
        String columns = terms.keySet().stream().map(Column::sql).collect(joining(", "));
        double share = Math.min(tuning.sampleShare(), (double) MAX_SAMPLE_ROWS / Math.max(rows, 1));
        sampled = workspace.store(
                SAMPLE,
                columns,
                "SELECT %s FROM %s TABLESAMPLE SYSTEM (%s) REPEATABLE (1)"
                        .formatted(columns, stage.source().sql(), share * 100));
        terms.forEach(this::learn);
        return tests.stream()
                .map(test -> test.withTerms(term -> term.runAs(equivalents.getOrDefault(term.sql(), term.sql()))))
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

    private void learn(Column column, Map<String, Term> terms) {
        Session session = workspace.session();
        long values = isNearlyUnique(column)
                ? 0
                : workspace.store(
                        "sluice_values",
                        column.sql() + ", dq_times",
                        "SELECT %s, count(*) FROM pg_temp.%s GROUP BY 1".formatted(column.sql(), SAMPLE));
        // The share of values seen only once estimates the share of rows whose value was not seen at all.
        boolean covered = values > 0
                && session.ask("1 - count(*) FILTER (WHERE dq_times = 1) / sum(dq_times) >= " + MIN_COVERAGE
                        + " FROM pg_temp.sluice_values");
        for (Term term : terms.values()) {
            // A term that fails here is left as written, for the pass to report.
            session.attempt(() -> {
                if ((values > CACHED_VALUES || !covered) && DigitShapes.decide(term.text())) {
                    learnShapes(column, term);
                }
                if (covered && !equivalents.containsKey(term.sql())) {
                    learnValues(column, term.sql());
                }
            });
        }
    }

    /**
     * Judges by a tenth of the sample. Where the whole would cover half the rows, about 3% of that tenth are repeats.
     */
    private boolean isNearlyUnique(Column column) {
        return workspace
                .session()
                .ask(
                        "count(DISTINCT hashtext(%1$s)) > 0.99 * count(*) AND count(*) > 1000 FROM (SELECT %1$s FROM pg_temp.%2$s WHERE %1$s IS NOT NULL LIMIT %3$d) AS few"
                                .formatted(column.sql(), SAMPLE, sampled / 10));
    }

    private void learnShapes(Column column, Term term) {
        record Shape(String text, boolean isTrue, double share) {}
        // Only shapes that many rows share reach the statement, with their digits masked.
        List<Shape> shapes = workspace
                .session()
                .query(
                        """
      SELECT %1$s, %2$s, dq_share
      FROM (SELECT %3$s, count(*) / sum(count(*)) OVER () FROM (SELECT %1$s FROM pg_temp.%4$s LIMIT 2000) AS few GROUP BY 1) AS %5$s (%1$s, dq_share)
      WHERE dq_share >= 0.01 AND %1$s COLLATE "C" ~ '^[ -~]*0[ -~]*$' AND octet_length(%1$s) <= %6$d ORDER BY dq_share DESC LIMIT 6""".formatted(
                                        column.sql(),
                                        term.sql(),
                                        DigitShapes.shapeOf(column.sql()),
                                        SAMPLE,
                                        Quote.identifier(stage.alias()),
                                        MAX_VALUE_BYTES),
                        row -> new Shape(row.getString(1), row.getBoolean(2), row.getDouble(3)));
        List<Shape> alike = shapes.stream()
                .filter(shape -> shape.isTrue() == shapes.get(0).isTrue()
                        && DigitShapes.skeleton(shape.text())
                                .equals(DigitShapes.skeleton(shapes.get(0).text())))
                .toList();
        if (alike.stream().mapToDouble(Shape::share).sum() >= MIN_COVERAGE) {
            DigitShapes.test(
                            stage.cell(column).sql(),
                            alike.stream().map(Shape::text).toList())
                    .ifPresent(test -> shortCut(term.sql(), test, alike.get(0).isTrue()));
        }
    }

    private void shortCut(String term, String test, boolean isTrue) {
        equivalents.put(term, "(CASE WHEN %s THEN %b ELSE %s END)".formatted(test, isTrue, term));
    }

    private void learnValues(Column column, String term) {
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
        usual.forEach(
                isTrue -> shortCut(term, "%s = ANY (dq.remembered(%d, NULL::text))".formatted(value, list), isTrue));
    }
}
