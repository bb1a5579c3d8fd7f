package sluice.scheduler.alerts;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.sql.Quote;

/** Names tables as OpenLineage does: database.schema.table in postgres://host:port. */
record Datasets(Session session, String namespace) {

    static Datasets of(Session session, @Nullable String namespace) {
        return new Datasets(session, namespace != null ? namespace : server(session));
    }

    /** A table that has no schema in its name, and is gone, is taken to have been in the current one. */
    String name(String writtenAsSql) {
        return session.one("""
                SELECT concat_ws('.', current_database(),
                    coalesce(parts[cardinality(parts) - 1],
                             (SELECT nspname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
                              WHERE relname = parts[1] AND pg_table_is_visible(pg_class.oid)),
                             current_schema()),
                    parts[cardinality(parts)])
                FROM parse_ident(%s) parts""".formatted(Quote.literal(writtenAsSql)), row -> row.getString(1));
    }

    private static String server(Session session) {
        try {
            Properties url = requireNonNull(
                    Driver.parseURL(session.connection().getMetaData().getURL(), null));
            return "postgres://" + first(url, PGProperty.PG_HOST) + ":" + first(url, PGProperty.PG_PORT);
        } catch (SQLException e) {
            throw new DatabaseError(e);
        }
    }

    /** A URL may list standbys, and a dataset keeps its name through a failover. */
    private static String first(Properties url, PGProperty part) {
        return url.getProperty(part.getName(), "").replaceFirst(",.*", "");
    }
}
