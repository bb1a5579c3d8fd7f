package sluice.engine.publish;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import sluice.engine.db.Relation;
import sluice.engine.plan.Flags;
import sluice.engine.plan.Scope;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Verdicts;
import sluice.sql.Column;
import sluice.sql.Quote;

/** The table that bad rows are added to. Its columns only ever grow in number and width, so history stays whole. */
record RejectTable(OutputTable output) {

    /** A held run publishes nothing, so it leaves open the rejects that are still keeping rows out. */
    void supersede(List<Long> earlierRuns, boolean held) {
        supersede(earlierRuns, held, "true");
    }

    /** A stage that was added to rather than reloaded still holds, flagged, the rows that the last runs rejected. */
    void supersedeRowsStillFlagged(List<Long> lastRuns, boolean held) {
        Stage stage = output.stage();
        String content = "ROW(" + stage.columnList() + ")::text";
        supersede(
                lastRuns,
                held,
                "%1$s IN (SELECT %1$s FROM %2$s WHERE dq_rule_id IS NOT NULL)".formatted(content, stage.from()));
    }

    private void supersede(List<Long> earlierRuns, boolean held, String rows) {
        output.write(
                "be updated",
                "UPDATE %s SET dq_status = 'superseded' WHERE dq_run_id = ANY (%s) AND dq_status IN (%s) AND %s"
                        .formatted(
                                output.name().sql(),
                                Quote.array(earlierRuns.stream()
                                        .map(String::valueOf)
                                        .toList()),
                                held ? "'held'" : "'open', 'held'",
                                rows));
    }

    void add(long runId, Verdicts verdicts) {
        Relation table = prepare();
        String duplicateType =
                table.table().find(Flags.DUPLICATE).map(Column::baseType).orElse("smallint");
        output.fill(
                insert(runId, verdicts.held(), duplicateType), verdicts.counts().rejected());
    }

    String insert(long runId, boolean held, String duplicateType) {
        Stage stage = output.stage();
        return """
                INSERT INTO %s (%s, dq_rule_id, dq_warning_id, is_duplicate, dq_error, dq_run_id, dq_status)
                SELECT %s, dq_verdict.dq_rule_id, dq_verdict.dq_warning_id, %s, dq_verdict.dq_error, %d, '%s'
                FROM %s JOIN %s AS dq_verdict ON %s
                WHERE dq_verdict.dq_rule_id IS NOT NULL""".formatted(
                        output.name().sql(),
                        stage.columnList(),
                        stage.cells(),
                        Flags.duplicateAs(duplicateType, "dq_verdict.is_duplicate"),
                        runId,
                        held ? "held" : "open",
                        stage.from(),
                        Scope.VERDICTS,
                        stage.rowId().joins(stage.alias(), "dq_verdict"));
    }

    private Relation prepare() {
        Relation table = output.inspect().orElseGet(() -> output.create(List.of(), ""));
        List<String> changes = new ArrayList<>();
        for (Column source : output.stage().columns()) {
            Optional<Column> existing = table.table().find(source.name());
            if (existing.isEmpty()) {
                changes.add("ADD " + source.sql() + " " + Types.lasting(source));
            } else if (!Types.holds(existing.get(), source)) {
                changes.add("ALTER %1$s TYPE %2$s USING %1$s::%2$s"
                        .formatted(source.sql(), Types.common(existing.get(), source)));
            }
        }
        Map<String, String> own = new LinkedHashMap<>();
        Flags.ALL.forEach(flag -> own.put(flag, Flags.definition(flag)));
        own.put("dq_run_id", "bigint");
        own.put("dq_reject_id", "bigint GENERATED ALWAYS AS IDENTITY (CACHE 100) UNIQUE");
        own.put("dq_error", "text");
        own.put("dq_status", "text");
        own.keySet().removeAll(table.table().columnNames());
        own.forEach((column, definition) -> changes.add("ADD " + column + " " + definition));
        output.alter(changes);
        if (own.containsKey("dq_run_id")) {
            output.write("be indexed", "CREATE INDEX ON " + output.name().sql() + " (dq_run_id)");
        }
        if (output.claim(table).isEmpty()) {
            output.saveClaim(table, List.of());
        }
        output.session().execute("SELECT dq.protect_rejects(" + table.id() + "::oid)");
        return table;
    }
}
