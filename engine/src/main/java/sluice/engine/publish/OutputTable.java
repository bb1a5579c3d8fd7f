package sluice.engine.publish;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import sluice.engine.db.Catalog;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Relation;
import sluice.engine.db.Session;
import sluice.engine.plan.Flags;
import sluice.engine.plan.Stage;
import sluice.metadata.Job;
import sluice.metadata.OutputTableStore.Claim;
import sluice.metadata.OutputTableStore.Purpose;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** A table that a job fills. Its guards keep Sluice from ever emptying or altering someone else's data. */
record OutputTable(Session session, Job job, Stage stage, Purpose purpose, TableName name) {

    static OutputTable of(Session session, Job job, Stage stage, Purpose purpose) {
        boolean reject = purpose == Purpose.REJECT;
        String written = reject ? job.rejectTable() : job.dqStageTable();
        TableName name =
                written == null ? stage.name().withSuffix(reject ? "_reject" : "_dq") : TableName.parse(written);
        return of(session, job, stage, purpose, name);
    }

    static OutputTable of(Session session, Job job, Stage stage, Purpose purpose, TableName written) {
        TableName name = written;
        if (name.schema() == null) {
            // As in SQL, where the search path finds it. A new table goes beside its stage.
            name = new Catalog(session)
                    .find(name)
                    .map(Relation::name)
                    .orElse(new TableName(stage.name().schema(), name.table()));
        }
        return new OutputTable(session, job, stage, purpose, name);
    }

    private String setting() {
        return switch (purpose) {
            case REJECT -> "the job's reject_table_name";
            case DQ_STAGE -> "the job's dq_stage_table_name";
            case STAGE -> "the job's stage_table_name";
            case FURTHER -> "the rule's table";
        };
    }

    /** The table, if it exists. Throws if this job may not fill it. */
    Optional<Relation> inspect() {
        if (!name.fits()) {
            throw refusal("is longer than PostgreSQL's 63 bytes");
        }
        Optional<Relation> found = new Catalog(session).find(name);
        if (found.isEmpty()) {
            String schema = Quote.literal(Quote.identifier(requireNonNull(name.schema())));
            if (!session.ask("has_schema_privilege(to_regnamespace(" + schema + "), 'CREATE')")) {
                throw refusal("cannot be created, as its schema is missing or this role lacks CREATE on it");
            }
            return found;
        }
        Relation table = found.get();
        if (!Collections.disjoint(table.family(), stage.relation().family())) {
            throw refusal("is the stage itself");
        }
        if (!table.stored()) {
            throw refusal("is not an ordinary table");
        }
        Optional<Claim> claim = claim(table);
        if (!isOurs(table, claim) && (table.filtered() || session.ask("EXISTS (SELECT FROM " + name.sql() + ")"))) {
            throw refusal(claim.map(other -> "holds the " + other.purpose().label() + " rows of job " + other.job())
                    .orElse("holds rows that Sluice did not put there"));
        }
        return found;
    }

    private boolean isOurs(Relation table, Optional<Claim> claim) {
        if (purpose == Purpose.REJECT) {
            // Rejects are only ever added, so jobs may share a table, and one restored without schema dq is still good.
            return table.table().columnNames().containsAll(Flags.REJECT_ONLY);
        }
        return claim.filter(held -> held.purpose() == purpose)
                .filter(held -> held.job().equals(job.name())
                        || held.stageTable().equals(stage.name().toString()))
                .isPresent();
    }

    Relation create(List<String> definitions, String options) {
        session.execute("CREATE TABLE " + name.sql() + " (" + String.join(", ", definitions) + ") " + options);
        return new Catalog(session).require(name);
    }

    void alter(List<String> changes) {
        if (!changes.isEmpty()) {
            write("follow the stage's columns", "ALTER TABLE " + name.sql() + " " + String.join(", ", changes));
        }
    }

    /** Runs a statement on the table, and words its failure for the DBA. Returns the rows written. */
    long write(String what, String sql) {
        try {
            return session.execute(sql);
        } catch (DatabaseError error) {
            if (!error.isMistake()) {
                throw error;
            }
            String remedy = error.isAny("0A000", "2BP01")
                    ? "Drop the view or constraint that depends on it, run the job, and create that again."
                    : purpose == Purpose.STAGE
                            ? "Correct the job's "
                                    + (job.sourceFile() == null ? "stage_query." : "file, or change the table.")
                            : "Change the table, add a rule that rejects such rows, or set " + setting() + ".";
            throw new Mistake(name + " cannot " + what + ": " + error.textWithoutValues() + " " + remedy);
        }
    }

    /** Adds rows, and makes sure that no trigger or rule has swallowed or doubled any. */
    void fill(String insert, long expected) {
        long written = write("take its rows", insert);
        if (written != expected) {
            throw new Mistake("%s took %d rows instead of %d. Remove the trigger or rule on it that diverts rows."
                    .formatted(name, written, expected));
        }
    }

    Optional<Claim> claim(Relation table) {
        return session.metadata().outputTables().find(table.id());
    }

    void saveClaim(Relation table, List<String> ownColumns) {
        Claim claim =
                new Claim(purpose, job.name(), (purpose == Purpose.STAGE ? name : stage.name()).toString(), ownColumns);
        if (!claim(table).equals(Optional.of(claim))) {
            session.metadata().outputTables().save(table.id(), claim);
        }
    }

    Mistake refusal(String reason) {
        return new Mistake(name + " " + reason + ". Set " + setting() + " to another name.");
    }
}
