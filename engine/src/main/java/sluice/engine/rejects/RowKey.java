package sluice.engine.rejects;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sluice.engine.plan.Check;
import sluice.engine.plan.Logic;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Isolation;
import sluice.sql.Cell;
import sluice.sql.Quote;
import sluice.sql.SqlText;

/**
 * What makes two rows the same thing: a de-dupe rule's keys, or the load's.
 *
 * @param sources the source columns that the key comes from
 * @param values the key of the row under the stage's alias
 * @param applies true for a row that has such a key
 */
public record RowKey(List<String> columns, List<String> sources, List<String> values, String applies) {
    public RowKey(Stage stage, List<String> columns, List<String> values, String applies) {
        this(columns, stage.sourcesOf(columns), values, applies);
    }

    static Optional<RowKey> of(Check check) {
        if (!(check.logic() instanceof Logic.Keys keys) || !check.rule().rejects()) {
            return Optional.empty();
        }
        return Optional.of(new RowKey(
                check.scope().stage(),
                keys.keys().stream().map(cell -> cell.column().name()).toList(),
                keys.keys().stream()
                        .map(keys.nullsEqual() ? RowKey::orNone : Cell::value)
                        .toList(),
                covers(check)));
    }

    /** A row whose casts would fail is taken to be covered, as is any row where the flags decide. */
    private static String covers(Check check) {
        SqlText where = check.where();
        if (where == null || check.scope().flags()) {
            return "true";
        }
        String castable = Isolation.castable(check.scope(), Stream.of(where));
        return castable.isEmpty()
                ? where.bracketed()
                : "CASE WHEN %s THEN %s ELSE true END".formatted(castable, where.bracketed());
    }

    /** Arrays hold NULLs as equal, and can still be hashed. */
    private static String orNone(Cell cell) {
        return "ARRAY[" + cell.value() + "]";
    }

    public String sql() {
        return String.join(", ", values);
    }

    public String names() {
        return String.join(", ", columns);
    }

    /** The condition that a row shares its key with one of those in a FROM item of the same alias. */
    String isIn(String rows) {
        return "%1$s AND (%2$s) IN (SELECT %2$s FROM %3$s WHERE %1$s)".formatted(applies, sql(), rows);
    }

    /** Bars, for good, those of some rejects whose key is among the rows. Both are FROM items of the stage's alias. */
    public String bar(String rejects, String rows, long byRun, List<Long> runs) {
        return """
                INSERT INTO dq.replay_bars (run_id, reject_ids, by_run_id, column_names)
                SELECT run_id, range_agg(int8range(id, id + 1)), %1$d, %2$s
                FROM (SELECT dq_run_id, dq_reject_id FROM %3$s WHERE %4$s
                      EXCEPT
                      SELECT run_id, dq_reject_id FROM dq.barred_rejects WHERE run_id = ANY (%5$s) AND column_names = %2$s
                     ) AS found (run_id, id)
                GROUP BY run_id ORDER BY run_id""".formatted(byRun, Quote.array(sources), rejects, isIn(rows), Quote.numbers(runs));
    }
}
