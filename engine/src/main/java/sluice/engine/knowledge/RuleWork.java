package sluice.engine.knowledge;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import sluice.engine.db.Scripts;
import sluice.engine.plan.Masking;
import sluice.engine.plan.Procedure;
import sluice.sql.Cell;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** What the rules that correct values share: names for their working tables, and care for sensitive columns. */
record RuleWork(Procedure.Context context) {
    TableName table(String purpose, String definition) {
        return context.workspace().table(purpose + "_" + context.alias(), definition);
    }

    boolean isSensitive(List<Cell> cells) {
        return cells.stream()
                .anyMatch(cell -> new Masking(context.values().job())
                        .isSensitive(context.stage(), cell.column().name()));
    }

    /** Puts on record the rows of a query for (determinant, source, output, suggested, status, confidence, reason, rows). */
    void recordChanges(long runId, String column, boolean sensitive, String query) {
        context.workspace()
                .session()
                .execute(Scripts.read(
                        RuleWork.class,
                        "record-changes",
                        runId + ", " + job() + ", "
                                + Quote.literal(context.rule().id()) + ", " + Quote.literal(column),
                        Stream.of("determinant", "source", "output", "suggested")
                                .map(value -> sensitive
                                        ? "CASE WHEN %s IS NOT NULL THEN '%s' END".formatted(value, Masking.MASK)
                                        : value)
                                .collect(joining(", ")),
                        query));
    }

    String job() {
        return Quote.literal(context.values().job().name());
    }
}
