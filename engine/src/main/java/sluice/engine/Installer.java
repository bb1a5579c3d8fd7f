package sluice.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.SQLException;
import java.util.List;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.engine.knowledge.DefaultKnowledge;
import sluice.liquibase.Migrator;
import sluice.metadata.VersionStore;
import sluice.sql.BuiltIn;
import sluice.sql.Mistake;

/** Creates or upgrades schema dq in one transaction: its tables, its functions and the built-in rule types. */
record Installer(Session session) {

    /** Returns the version that was there before, or zero. */
    int install() {
        session.execute("SELECT pg_advisory_xact_lock(hashtextextended('sluice init', 0))");
        VersionStore version = session.metadata().version();
        int before = version.installed();
        requireNotNewer(before);
        try {
            Migrator.migrate(session.connection());
        } catch (SQLException e) {
            throw new DatabaseError(e);
        }
        BuiltIn.functions().forEach(session::execute);
        List<JsonNode> types = BuiltIn.ruleTypes();
        if (!session.ask("getdatabaseencoding() = 'UTF8'")) {
            // Some examples hold characters that other encodings cannot store.
            types.forEach(type -> ((ObjectNode) type).putArray("examples"));
        }
        session.metadata().ruleTypes().installBuiltIn(types);
        DefaultKnowledge.install(session);
        version.set(Migrator.VERSION);
        return before;
    }

    boolean isCurrent() {
        int installed = session.metadata().version().installed();
        requireNotNewer(installed);
        return installed == Migrator.VERSION;
    }

    void requireCurrent() {
        if (!isCurrent()) {
            throw new Mistake("Schema dq is missing from this database, or is from an older Sluice. Run: sluice init");
        }
    }

    private static void requireNotNewer(int installed) {
        if (installed > Migrator.VERSION) {
            throw new Mistake("Schema dq is from a newer Sluice (version " + installed + "). Upgrade this one.");
        }
    }
}
