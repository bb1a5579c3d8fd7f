package sluice.engine.verdict;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Session;
import sluice.engine.plan.Stage;
import sluice.sql.Quote;
import sluice.sql.TableName;

/**
 * The working tables and views that do not vanish with the transaction by themselves. Parallel workers cannot read a
 * temporary table, so for a large stage these are unlogged tables beside it, which no other session ever sees.
 */
final class Scratch {
    /** Below this, making a table's files durable costs more than a second core saves. */
    private static final long LARGE_BYTES = 4 << 20;

    private final Session session;
    private final Stage stage;
    private final Deque<String> drops = new ArrayDeque<>();
    private @Nullable TableName prefix;

    Scratch(Session session, Stage stage) {
        this.session = session;
        this.stage = stage;
    }

    TableName table(String name, String definition) {
        TableName table = prefix().withSuffix(name);
        String drop = "DROP TABLE IF EXISTS " + table.sql() + " CASCADE";
        if (drops.contains(drop)) {
            session.execute("DROP TABLE IF EXISTS " + table.sql());
        }
        drops.push(drop);
        session.execute("CREATE " + ("pg_temp".equals(table.schema()) ? "" : "UNLOGGED ") + "TABLE " + table.sql() + " "
                + definition);
        return table;
    }

    TableName view(String name) {
        TableName view = new TableName("pg_temp", "sluice_" + name);
        drops.push("DROP VIEW IF EXISTS " + view.sql() + " CASCADE");
        return view;
    }

    void drop() {
        if (!drops.isEmpty()) {
            session.execute(String.join(";\n", drops));
        }
    }

    private TableName prefix() {
        if (prefix == null) {
            String schema = requireNonNull(stage.name().schema());
            boolean shared = !stage.isCopy()
                    && session.ask(
                            "has_schema_privilege(%s, 'CREATE') AND sum(pg_relation_size(part)) >= %d FROM unnest(%s) AS part"
                                    .formatted(
                                            Quote.literal(schema),
                                            LARGE_BYTES,
                                            stage.relation().familyArray()));
            prefix = shared
                    ? new TableName(
                            schema, session.one("SELECT 'sluice_' || pg_backend_pid() || '_'", row -> row.getString(1)))
                    : new TableName("pg_temp", "sluice_");
        }
        return prefix;
    }
}
