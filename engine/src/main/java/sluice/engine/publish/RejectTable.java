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

/** The table that bad rows are added to. Its columns only ever grow in number and width, so history stays whole. */
record RejectTable(OutputTable output) {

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
                String type = Types.common(existing.get(), source);
                // Seals hold the text of a value, which must not follow the job's time zone.
                String value = type.equals("text") ? "dq.sealed_text(" + source.sql() + ")" : source.sql();
                changes.add("ALTER %1$s TYPE %2$s USING %3$s::%2$s".formatted(source.sql(), type, value));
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
