package sluice.engine.transfer;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Catalog;
import sluice.engine.db.Session;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** Loads one file into a table, in one transaction. */
public record Import(Engine engine, ReadOptions options, Consumer<String> notices) {

    /**
     * Returns the number of rows loaded.
     *
     * @param file null for standard input
     */
    public long into(@Nullable Path file, String table, boolean replace) {
        TableName name = TableName.parse(table);
        if (!name.fits()) {
            throw new Mistake(name + " is longer than PostgreSQL's 63 bytes.");
        }
        try (Session session = Session.begin(engine.database())) {
            long rows = DataFile.read(file, label(file), options, notices, data -> {
                Placement placement = new Placement(session, data, options);
                Catalog catalog = new Catalog(session);
                if (catalog.find(name).isEmpty()) {
                    String schema = name.schema() == null ? null : Quote.identifier(name.schema());
                    if (schema != null && session.ask("to_regnamespace(" + Quote.literal(schema) + ") IS NULL")) {
                        session.execute("CREATE SCHEMA " + schema);
                        data.notice("Created schema " + name.schema() + ".");
                    }
                    session.execute("CREATE TABLE " + name.sql() + " (" + placement.definitions() + ")");
                    data.notice("Created " + name + ", with text columns.");
                } else if (replace) {
                    session.execute("TRUNCATE " + name.sql());
                }
                return placement.copy(catalog.require(name), name, null);
            });
            session.commit();
            return rows;
        }
    }

    static String label(@Nullable Path file) {
        return file == null ? "Standard input" : file.toString();
    }
}
