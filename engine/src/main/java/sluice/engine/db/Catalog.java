package sluice.engine.db;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Quote;
import sluice.sql.Spelling;
import sluice.sql.Table;
import sluice.sql.TableName;

/** Reads PostgreSQL's own catalogue. */
public record Catalog(Session session) {

    public Optional<Relation> find(TableName name) {
        return session.query(Scripts.read("relation", Quote.literal(name.sql())), this::relation).stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    public Relation require(TableName name) {
        return find(name).orElseThrow(() -> {
            List<String> tables = session.query("""
                    SELECT format('%I.%I', nspname, relname) FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
                    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^pg_|^information_schema$' ORDER BY 1
                    """, row -> row.getString(1));
            return new Mistake("There is no table " + name + "." + Spelling.didYouMean(name.toString(), tables));
        });
    }

    public Map<String, FunctionTraits> functions(Set<String> names) {
        return session
                .query(
                        Scripts.read("functions", Quote.array(names)),
                        row -> Map.entry(
                                row.getString("proname"),
                                new FunctionTraits(
                                        row.getBoolean("volatile"),
                                        row.getBoolean("serial"),
                                        row.getBoolean("costly"),
                                        row.getInt("patterns"))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private Optional<Relation> relation(ResultSet row) throws SQLException {
        if (!row.getBoolean("readable")) {
            return Optional.empty();
        }
        long id = row.getLong("oid");
        return Optional.of(new Relation(
                id,
                new Table(
                        new TableName(row.getString("nspname"), row.getString("relname")),
                        session.query(Scripts.read("columns", Long.toString(id)), Catalog::column)),
                row.getBoolean("stored"),
                List.of((Long[]) row.getArray("family").getArray()),
                row.getBoolean("owned"),
                row.getBoolean("lockable"),
                row.getBoolean("filtered"),
                row.getBoolean("analyzed")));
    }

    private static Column column(ResultSet row) throws SQLException {
        return new Column(
                row.getString("attname"),
                row.getString("type"),
                row.getString("base_type"),
                Column.Family.valueOf(row.getString("family")),
                row.getString("collation_name"),
                row.getBoolean("exact"));
    }
}
