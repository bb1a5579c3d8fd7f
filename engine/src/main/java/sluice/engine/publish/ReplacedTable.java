package sluice.engine.publish;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import sluice.engine.db.Catalog;
import sluice.engine.db.Relation;
import sluice.engine.db.Session;
import sluice.engine.db.Target;
import sluice.engine.plan.Stage;
import sluice.metadata.OutputTableStore.Claim;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Table;

/** A table whose content each run replaces, such as the DQ-stage. It is never dropped, so views and grants on it survive. */
record ReplacedTable(OutputTable output) {

    /** Vacuuming rows that the next run discards is wasted work, and that run would wait a second to cancel it. */
    private static final String NO_INSERT_VACUUM = "WITH (autovacuum_vacuum_insert_threshold = -1)";

    void createIfMissing() {
        if (output.inspect().isEmpty()) {
            Stage stage = output.stage();
            Relation table = output.create(
                    stage.columns().stream().map(ReplacedTable::definition).toList(), NO_INSERT_VACUUM);
            output.saveClaim(table, stage.table().columnNames());
        }
    }

    void empty() {
        // Locked before it is inspected, so that no one's rows can arrive in between.
        output.write("be locked", "LOCK TABLE " + output.name().sql());
        Relation table = output.inspect().orElseThrow();
        output.write("be emptied", "TRUNCATE " + output.name().sql());
        followStage(table);
    }

    void requireInStep() {
        Table table = output.inspect()
                .orElseThrow(() -> new Mistake(output.name() + " is gone. Run the job, and then replay."))
                .table();
        for (Column source : output.stage().columns()) {
            if (table.find(source.name())
                    .filter(own -> Types.holds(own, source))
                    .isEmpty()) {
                throw new Mistake("%s lacks column %s as %s now has it. Run the job, and then replay."
                        .formatted(output.name(), source.name(), output.stage().name()));
            }
        }
    }

    /** @param flagged whether the rows carry their verdicts */
    void add(boolean flagged, long passed) {
        output.fill(insert(generated(), output.stage().passed(flagged)), passed);
    }

    /** Returns how many rows there were. */
    long addAll() {
        return output.write("take its rows", insert(generated(), "true"));
    }

    private Set<String> generated() {
        return Target.of(output.session(), new Catalog(output.session()).require(output.name()))
                .computed();
    }

    String insert(Set<String> generated, String rows) {
        Stage stage = output.stage();
        String columns = stage.columns().stream()
                .filter(column -> !generated.contains(column.name()))
                .map(Column::sql)
                .collect(joining(", "));

        return "INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE\nSELECT %s FROM %s\nWHERE %s"
                .formatted(output.name().sql(), columns, columns, stage.from(), rows);
    }

    /** Columns that Sluice added follow the stage. Those that a DBA added are left as they are. */
    private void followStage(Relation table) {
        List<String> own =
                new ArrayList<>(output.claim(table).map(Claim::ownColumns).orElse(List.of()));
        List<String> changes = new ArrayList<>();
        for (Column source : output.stage().columns()) {
            Optional<Column> existing = table.table().find(source.name());
            if (existing.isEmpty()) {
                changes.add("ADD " + definition(source));
                own.add(source.name());
            } else if (own.contains(source.name())
                    && !definition(existing.get()).equals(definition(source))) {
                // A view on the column prevents this, which does no harm where the old type holds the new values.
                String retype = "ALTER " + source.sql() + " TYPE " + source.type() + source.collate() + " USING NULL";
                if (!Types.holds(existing.get(), source)) {
                    changes.add(retype);
                } else {
                    tryTo(retype);
                }
            } else if (!Types.holds(existing.get(), source)) {
                throw output.refusal("has column %s as %s, which could alter the stage's %s values"
                        .formatted(source.name(), existing.get().type(), source.type()));
            }
        }
        output.alter(changes);
        // Where a view still reads a column that the stage has lost, the column stays, holding NULL.
        own.removeIf(column ->
                output.stage().table().find(column).isEmpty() && tryTo("DROP IF EXISTS " + Quote.identifier(column)));
        output.saveClaim(table, own);
    }

    private boolean tryTo(String change) {
        Session session = output.session();
        return session.attempt(
                        () -> session.execute("ALTER TABLE " + output.name().sql() + " " + change))
                .isEmpty();
    }

    private static String definition(Column column) {
        return column.sql() + " " + column.type() + column.collate();
    }
}
