package sluice.engine.suggest;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import sluice.engine.db.Catalog;
import sluice.engine.db.Copy;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.profile.Source;
import sluice.sql.Cell;
import sluice.sql.Column;
import sluice.sql.Quote;
import sluice.sql.TableName;

/** Finds the tables that columns refer to. Names nominate a few parents for each, and the values decide. */
record ForeignKeys(Source source) {
    private static final int MOST_PROBES = 60;
    private static final int MOST_VALUES = 2_000;
    private static final TableName PROBE = new TableName("pg_temp", "sluice_probe");

    /** @param byTable whether the stage's column is named after the table, as country_id is */
    private record Parent(
            String child, TableName table, String column, boolean declared, boolean byTable, boolean byColumn) {}

    /** The proposals by the name of the stage's column. */
    Map<String, Proposal> find(List<Field> fields) {
        Map<String, Field> children = fields.stream()
                .filter(field -> field.profile().distinct() > 1 && field.canIdentify())
                .collect(Collectors.toMap(Field::name, field -> field));
        Session session = source.session();
        TableName stage = source.stage().name();
        Map<String, Proposal> found = new HashMap<>();
        session
                .query(
                        Scripts.read(
                                ForeignKeys.class,
                                "parents",
                                Long.toString(source.stage().relation().id()),
                                Quote.array(children.keySet()),
                                Quote.literal(requireNonNull(stage.schema())),
                                Quote.literal(stage.table())),
                        row -> new Parent(
                                row.getString(1),
                                new TableName(row.getString(2), row.getString(3)),
                                row.getString(4),
                                row.getBoolean(5),
                                row.getBoolean(6),
                                row.getBoolean(7)))
                .stream()
                .filter(parent -> isPlausible(requireNonNull(children.get(parent.child())), parent))
                .filter(parent -> !found.containsKey(parent.child()))
                .limit(MOST_PROBES)
                // A parent that is locked, dropped or unreadable is passed over.
                .forEach(parent -> tryParent(requireNonNull(children.get(parent.child())), parent)
                        .ifPresent(proposal -> found.put(parent.child(), proposal)));
        return found;
    }

    /** Any small integers lie within any serial key, and a column that is unique itself is likelier a copy than a child. */
    private static boolean isPlausible(Field child, Parent parent) {
        if (child.distinctShare() > 0.9) {
            return parent.byTable() && !parent.byColumn();
        }
        boolean number = child.type().isNumber();
        return number
                ? (parent.byTable() || parent.byColumn()) && child.isCalledKey()
                : parent.byTable() || parent.byColumn() || child.profile().distinct() >= Field.FEWEST;
    }

    private Optional<Proposal> tryParent(Field child, Parent parent) {
        Session session = source.session();
        try {
            return session.rehearse(() -> {
                session.set("lock_timeout", "1s");
                return probe(child, parent);
            });
        } catch (DatabaseError error) {
            if (error.isMistake() || error.isAny("55P03")) {
                return Optional.empty();
            }
            throw error;
        }
    }

    private Optional<Proposal> probe(Field child, Parent parent) {
        Session session = source.session();
        Cell key = new Cell(
                "parent", new Catalog(session).require(parent.table()).table().column(parent.column()), true, null);
        String from = parent.table().sql() + " AS parent";
        List<String> values = child.sample().stream().filter(Objects::nonNull).toList();
        int step = values.size() / MOST_VALUES + 1;
        session.execute("CREATE TEMP TABLE sluice_probe (value text)");
        new Copy(session)
                .in(
                        PROBE.sql(),
                        values.size() / step,
                        (lines, i) -> lines.add(values.get(i * step)).end());
        session.execute("ANALYZE " + PROBE.sql());
        double share = session.one(
                "SELECT count(*) / greatest((SELECT count(*) FROM %1$s), 1)::float8 FROM %1$s AS probe WHERE EXISTS (SELECT FROM %2$s WHERE %3$s)"
                        .formatted(PROBE.sql(), from, key.matches(new Cell("probe", Column.text("value"), true, null))),
                row -> row.getDouble(1));
        if (share < 1 - Proposal.MOST_DIRT
                || !(parent.declared()
                        || session.ask(
                                "count(DISTINCT %1$s) >= 0.99 * count(%1$s) FROM %2$s".formatted(key.value(), from)))) {
            return Optional.empty();
        }
        ObjectNode parameters = Proposal.columns("columns", List.of(child.name()))
                .put("ref_table", parent.table().toString());
        parameters.putArray("ref_columns").add(parent.column());
        return Optional.of(new Proposal(
                child.name() + ".parent",
                "Foreign_Key",
                parameters,
                share >= 1 - Proposal.DIRT && (parent.byTable() || parent.byColumn()),
                "%s of sampled values are in %s.%s, which is a key"
                        .formatted(Proposal.percent(share), parent.table(), parent.column())));
    }
}
