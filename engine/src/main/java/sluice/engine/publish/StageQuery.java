package sluice.engine.publish;

import static java.util.Objects.requireNonNull;

import sluice.engine.db.Catalog;
import sluice.engine.db.Relation;
import sluice.engine.db.Session;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.transfer.FileSource;
import sluice.metadata.OutputTableStore.Purpose;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.TableName;

/** A job's stage_query, or the rows read from its source_file: those that its stage is to hold. */
public record StageQuery(Session session, RunValues values) {
    public static final TableName VIEW = new TableName("pg_temp", "sluice_query");

    /** The query as a view, whose rows a trial can copy. It must be dropped before a commit. */
    public Relation view() {
        SqlText query = values.job().sourceFile() != null
                ? SqlText.parse("source_file", "TABLE " + FileSource.ROWS.sql())
                : values.placeholders()
                        .fill(SqlText.condition(
                                "stage_query", requireNonNull(values.job().stageQuery())));
        String create = "DROP VIEW IF EXISTS %1$s; CREATE VIEW %1$s AS ".formatted(VIEW.sql());
        session.attempt(() -> session.execute(create + query.bracketed())).ifPresent(error -> {
            throw new Mistake("stage_query: " + error.fullText());
        });
        Relation view = new Catalog(session).require(VIEW);
        boolean circular = session.ask("""
                EXISTS (WITH RECURSIVE read (id) AS (
                            SELECT %d::oid UNION SELECT refobjid FROM read JOIN pg_rewrite r ON ev_class = id
                            JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid AND refclassid = 'pg_class'::regclass)
                        SELECT FROM read WHERE id = to_regclass(%s))""".formatted(view.id(), Quote.literal(name().sql())));
        if (circular) {
            throw new Mistake("stage_query reads " + name()
                    + ", which it is to replace. Give the job a stage_table_name of its own.");
        }
        return view;
    }

    /** A stage that does not exist yet goes where CREATE TABLE would put it. */
    public TableName name() {
        TableName written = TableName.parse(values.job().stageTable());
        return new Catalog(session)
                .find(written)
                .map(Relation::name)
                .orElseGet(() -> written.schema() != null
                        ? written
                        : new TableName(
                                session.one("SELECT coalesce(current_schema(), 'public')", row -> row.getString(1)),
                                written.table()));
    }

    /** Throws if the stage may not be replaced, as when it holds a loader's rows. */
    public void inspect() {
        table().output().inspect();
    }

    public void fill() {
        ReplacedTable stage = table();
        stage.createIfMissing();
        stage.empty();
        stage.addAll();
        session.execute("DROP VIEW " + VIEW.sql());
    }

    private ReplacedTable table() {
        return new ReplacedTable(OutputTable.of(session, values.job(), Stage.of(view()), Purpose.STAGE, name()));
    }
}
