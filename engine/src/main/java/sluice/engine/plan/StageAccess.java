package sluice.engine.plan;

import java.util.List;
import sluice.engine.db.Catalog;
import sluice.engine.db.Relation;
import sluice.engine.db.Session;
import sluice.engine.publish.StageQuery;
import sluice.engine.transfer.FileSource;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Table;
import sluice.sql.TableName;

/** Finds a job's stage and gets a view of it that holds still for the rest of the transaction. */
public record StageAccess(Session session, RunValues values) {
    private static final TableName COPY = new TableName("pg_temp", "sluice_stage");

    /** For planning only: loaders are not kept out. */
    public Stage describe() {
        if (!values.job().fillsStage()) {
            return describeTable();
        }
        FileSource.of(session, values.job()).ifPresent(FileSource::describe);
        // The table may not exist yet, and the query decides its columns.
        StageQuery query = new StageQuery(session, values);
        Relation view = query.view();
        TableName name = query.name();
        long id = new Catalog(session).find(name).map(Relation::id).orElse(view.id());
        return copy(
                describe(new Relation(
                        id, new Table(name, view.table().columns()), true, List.of(id), true, true, false, false)),
                false);
    }

    /** The table as it stands, whatever fills it. */
    public Stage describeTable() {
        return describe(table());
    }

    /** Where a trial finds the stage's rows. */
    public TableName rowsOf(Stage stage) {
        return values.job().fillsStage() ? StageQuery.VIEW : stage.name();
    }

    private Relation table() {
        return new Catalog(session).require(TableName.parse(values.job().stageTable()));
    }

    private Stage describe(Relation relation) {
        Stage stage = Stage.of(relation);
        if (relation.filtered()) {
            throw new Mistake("Row security hides rows of " + stage.name() + " from this role, and they would go"
                    + " unchecked. Run the job as the table's owner, or as a role with BYPASSRLS.");
        }
        if (stage.columns().isEmpty()) {
            throw new Mistake(stage.name() + " has no columns to check.");
        }
        for (String reserved : Flags.REJECT_ONLY) {
            if (stage.table().find(reserved).isPresent()) {
                throw new Mistake(stage.name() + " has a column " + reserved
                        + ", a name that the reject table needs for itself. Rename the column.");
            }
        }
        return relation.stored() ? stage : copy(stage, false);
    }

    /** Locks writers out. A view, or a table that this role may only read, cannot be locked and is copied instead. */
    public Stage hold() {
        if (values.job().fillsStage()) {
            new StageQuery(session, values).fill();
        }
        Relation relation = table();
        if (!relation.stored() || !relation.lockable()) {
            return copy(describe(relation), true);
        }
        session.execute("LOCK TABLE " + relation.name().sql() + " IN EXCLUSIVE MODE");
        // Described after the lock, since the loader we waited for may have changed or replaced the table.
        return describeTable();
    }

    /** Holds rows still without keeping a loader waiting for long, or a sample of them. */
    public Stage copyOf(Stage stage, String rowsClause) {
        session.execute("DROP TABLE IF EXISTS " + COPY.sql());
        session.execute("CREATE TEMP TABLE " + COPY.sql() + " ON COMMIT DROP AS SELECT * FROM "
                + rowsOf(stage).sql() + " AS " + Quote.identifier(stage.alias()) + " " + rowsClause);
        return new Stage(stage.relation(), COPY, RowId.PLAIN);
    }

    private Stage copy(Stage stage, boolean withRows) {
        return copyOf(stage, withRows ? "" : "WITH NO DATA");
    }
}
