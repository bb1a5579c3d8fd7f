package sluice.engine.load;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Catalog;
import sluice.engine.db.Relation;
import sluice.engine.db.Session;
import sluice.engine.db.Target;
import sluice.engine.load.LoadParameters.Mode;
import sluice.engine.plan.ColumnFeed;
import sluice.engine.plan.Fit;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Stage;
import sluice.engine.rejects.RowKey;
import sluice.sql.Column;
import sluice.sql.Mistake;
import sluice.sql.Placeholders;
import sluice.sql.Quote;
import sluice.sql.SqlText;
import sluice.sql.TableName;

/**
 * A job's warehouse load, resolved against its stage and its target.
 *
 * @param created whether the target had to be made
 * @param keys what identifies a row in the warehouse, if anything does
 * @param validity present in mode scd2, as are the three kinds of attribute
 */
record LoadPlan(
        Mode mode,
        Fit fit,
        boolean created,
        List<ColumnFeed> keys,
        @Nullable Validity validity,
        List<ColumnFeed> changing,
        List<ColumnFeed> fixed,
        List<SqlText> before,
        List<SqlText> after) {

    static LoadPlan of(Session session, Stage stage, RunValues values, List<TableName> ownTables) {
        LoadParameters parameters = new LoadParameters(values.job().load());
        Optional<Relation> existing = new Catalog(session).find(parameters.table());
        Relation relation = existing.orElseGet(() -> create(session, stage, parameters));
        if (!relation.stored()
                || ownTables.contains(relation.name())
                || !Collections.disjoint(relation.family(), stage.relation().family())) {
            throw new Mistake(
                    relation.name() + " must be an ordinary table, and not the job's stage, DQ-stage or reject table.");
        }
        Mode mode = parameters.mode();
        Target target = Target.of(session, relation);
        Validity validity = mode == Mode.SCD2 ? Validity.of(session, target, parameters) : null;
        List<String> managed = validity == null ? List.of() : validity.names();
        Fit mapped =
                Fit.of(target, stage.table(), stage::cell, parameters.json().path("columns"));
        Fit fit = new Fit(
                mapped.target(),
                mapped.feeds().stream()
                        .filter(each -> !managed.contains(each.target().name()))
                        .toList());
        requireEveryNeededColumn(fit, managed);
        requireRights(session, relation, mode);

        Placeholders placeholders = values.placeholders();
        LoadPlan plan = new LoadPlan(
                mode,
                fit,
                existing.isEmpty(),
                keys(fit, parameters),
                validity,
                named(fit, parameters, "changing"),
                named(fit, parameters, "fixed"),
                parameters.statements("before", placeholders),
                parameters.statements("after", placeholders));
        return plan.withHistorical(named(fit, parameters, "historical")).withRoomForVersions();
    }

    TableName table() {
        return fit.target().table().name();
    }

    boolean updatesByKey() {
        return mode == Mode.UPSERT || mode == Mode.SCD2;
    }

    /** The same load, but one that deletes nothing. */
    LoadPlan adding() {
        Mode adding = mode != Mode.REPLACE ? mode : keys.isEmpty() ? Mode.APPEND : Mode.UPSERT;
        return new LoadPlan(adding, fit, created, keys, validity, changing, fixed, List.of(), after);
    }

    Optional<RowKey> rowKey(Stage stage) {
        return keys.isEmpty()
                ? Optional.empty()
                : Optional.of(new RowKey(
                        stage,
                        keys.stream().map(key -> key.source().column().name()).toList(),
                        keys.stream().map(ColumnFeed::valueOrNull).toList(),
                        "true"));
    }

    /** The columns that an update may write. */
    List<ColumnFeed> attributes() {
        return fit.feeds().stream()
                .filter(each -> !keys.contains(each) && !fixed.contains(each))
                .toList();
    }

    List<ColumnFeed> historical() {
        return attributes().stream().filter(each -> !changing.contains(each)).toList();
    }

    /** Attributes are historical unless listed otherwise. Once historical ones are listed, the rest are changing. */
    private LoadPlan withHistorical(List<ColumnFeed> listed) {
        List<ColumnFeed> all =
                Stream.of(keys, changing, fixed, listed).flatMap(List::stream).toList();
        all.stream()
                .filter(each -> Collections.frequency(all, each) > 1)
                .findFirst()
                .ifPresent(twice -> {
                    throw new Mistake(
                            twice.target().name() + " is listed twice among keys, changing, historical and fixed.");
                });
        List<ColumnFeed> rest =
                attributes().stream().filter(each -> !listed.contains(each)).toList();
        return listed.isEmpty() ? this : new LoadPlan(mode, fit, created, keys, validity, rest, fixed, before, after);
    }

    private LoadPlan withRoomForVersions() {
        if (mode == Mode.SCD2
                && !historical().isEmpty()
                && fit.uniqueKeys().stream().anyMatch(keys::containsAll)) {
            throw new Mistake(
                    table()
                            + " has a unique key on the load's keys, so it cannot hold two versions. Add valid_from to that key.");
        }
        return this;
    }

    private static List<ColumnFeed> keys(Fit fit, LoadParameters parameters) {
        List<ColumnFeed> keys = named(fit, parameters, "keys");
        Mode mode = parameters.mode();
        if (keys.isEmpty() && (mode == Mode.REPLACE || mode == Mode.UPSERT)) {
            keys = fit.uniqueKeys().stream().findFirst().orElse(List.of());
        }
        if (keys.isEmpty() && (mode == Mode.UPSERT || mode == Mode.SCD2)) {
            throw new Mistake("Mode " + mode.label() + " needs keys, as in \"keys\": [\"order_id\"].");
        }
        return keys;
    }

    private static List<ColumnFeed> named(Fit fit, LoadParameters parameters, String key) {
        return parameters.list(key).stream()
                .map(name -> fit.target().table().column(name).name())
                .map(name -> fit.into(name)
                        .orElseThrow(() -> new Mistake(key + " names " + name + ", which no stage column fills.")))
                .toList();
    }

    private static void requireEveryNeededColumn(Fit fit, List<String> managed) {
        Target target = fit.target();
        for (String name : target.table().columnNames()) {
            boolean filled = fit.into(name).isPresent()
                    || managed.contains(name)
                    || target.defaulted().contains(name);
            if (target.required().contains(name) && !filled) {
                throw new Mistake(
                        "%s needs a value for %s, which no stage column fills. Map one in \"columns\", or give the column a default."
                                .formatted(target.table().name(), name));
            }
        }
    }

    private static void requireRights(Session session, Relation target, Mode mode) {
        List<String> rights = switch (mode) {
            case APPEND -> List.of("INSERT");
            case UPSERT, SCD2 -> List.of("SELECT", "INSERT", "UPDATE");
            case REPLACE -> List.of("SELECT", "INSERT", "UPDATE", "DELETE");
        };
        if (!session.ask(rights.stream()
                .map(right -> "has_table_privilege(%d, '%s')".formatted(target.id(), right))
                .collect(joining(" AND ")))) {
            throw new Mistake("This role needs " + String.join(", ", rights) + " on " + target.name() + ".");
        }
    }

    private static Relation create(Session session, Stage stage, LoadParameters parameters) {
        TableName name = parameters.table();
        JsonNode mapping = parameters.json().path("columns");
        Map<String, Column> columns = new LinkedHashMap<>();
        mapping.properties()
                .forEach(pair -> columns.put(
                        pair.getKey(), stage.table().column(pair.getValue().asText())));
        (mapping.isArray()
                        ? parameters.list("columns")
                        : mapping.isObject() ? List.<String>of() : stage.table().columnNames())
                .stream().map(stage.table()::column).forEach(column -> columns.put(column.name(), column));
        Stream<String> definitions = columns.entrySet().stream()
                .map(column -> Quote.identifier(column.getKey()) + " "
                        + column.getValue().type());
        Stream<String> validity = parameters.mode() == Mode.SCD2 ? Stream.of(Validity.DEFINITIONS) : Stream.empty();
        if (!name.fits()) {
            throw new Mistake(name + " is longer than PostgreSQL's 63 bytes.");
        }
        session.attempt(() -> session.execute("CREATE TABLE " + name.sql()
                        + Stream.concat(definitions, validity).collect(joining(", ", " (", ")"))))
                .ifPresent(error -> {
                    throw new Mistake(name + " does not exist, and cannot be created: " + error.fullText());
                });
        return new Catalog(session).require(name);
    }
}
