package sluice.engine.files;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import sluice.engine.db.Session;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** The stage tables of some jobs and rules, compared by the table they name. The tables need not exist. */
final class Stages {
    private final Session session;
    private final Map<String, TableName> resolved = new HashMap<>();
    private final Set<TableName> tables = new HashSet<>();

    Stages(Session session, Collection<JsonNode> rows) {
        this.session = session;
        rows.forEach(row -> tables.add(stageOf(row)));
    }

    boolean cover(JsonNode row) {
        return tables.contains(stageOf(row));
    }

    private TableName stageOf(JsonNode row) {
        return resolved.computeIfAbsent(
                row.path("stage_table_name").asText(),
                written -> session.one(
                        """
                SELECT coalesce(part[cardinality(part) - 1], (
                           SELECT nspname::text FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                           WHERE relname = part[1]::name AND pg_table_is_visible(c.oid))),
                       part[cardinality(part)]
                FROM parse_ident(%s) part""".formatted(Quote.literal(written)),
                        name -> new TableName(name.getString(1), name.getString(2))));
    }
}
