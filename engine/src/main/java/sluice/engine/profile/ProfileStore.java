package sluice.engine.profile;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import sluice.engine.Engine;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Relation;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.metadata.Json;
import sluice.sql.Quote;

/** A table's rows in dq.profiles. A login with no rights there finds none, and keeps none. */
public record ProfileStore(Session session, Relation relation) {

    /** Deletes the profiles of these tables, and of any that has all these columns. */
    public static void erase(Session session, List<String> columns, List<String> tables) {
        if (session.ask("has_table_privilege('dq.profiles', 'DELETE')")) {
            session.execute("""
                    DELETE FROM dq.profiles WHERE column_names @> %s OR EXISTS (
                        SELECT FROM unnest(%s::text[]) name WHERE parse_ident(name) IN (ARRAY[schema_name, table_name], ARRAY[table_name]))""".formatted(Quote.array(columns), Quote.array(tables)));
        }
    }

    Set<String> sensitiveColumns() {
        return may("etl_rt_daily_jobs", "SELECT")
                ? Set.copyOf(session.query(
                        Scripts.read(ProfileStore.class, "sensitive", Long.toString(relation.id()), schema(), table()),
                        row -> row.getString(1)))
                : Set.of();
    }

    JsonNode latestValues() {
        if (may("schema_version", "SELECT")) {
            Engine.requireInstalled(session);
        }
        return !may("profiles", "SELECT")
                ? Json.object()
                : session
                        .query(
                                "SELECT known_values FROM dq.profiles WHERE schema_name = %s AND table_name = %s ORDER BY profile_id DESC LIMIT 1"
                                        .formatted(schema(), table()),
                                row -> Json.parse(row.getString(1)))
                        .stream()
                        .findFirst()
                        .orElseGet(Json::object);
    }

    /** Returns why the profile was not kept, if it was not. */
    Optional<String> save(Profile profile) {
        if (relation.filtered()) {
            return Optional.of(
                    "This profile is not kept, as a policy may hide rows of " + relation.name() + " from this login.");
        }
        if (!may("profiles", "INSERT") || session.ask("current_setting('transaction_read_only')::boolean")) {
            return Optional.of(
                    "This profile is not kept, as dq.profiles is missing, or this login may not write to it.");
        }
        ObjectNode known = Json.object();
        profile.columns()
                .forEach(column -> column.values()
                        .all()
                        .ifPresent(all -> all.counts().keySet().forEach(known.putArray(column.name())::add)));
        // Bound, so that no statement or log holds a value.
        try (PreparedStatement insert = session.connection().prepareStatement("""
                INSERT INTO dq.profiles (schema_name, table_name, table_owner, row_count, column_names, masked_columns, figures, known_values)
                SELECT nspname, relname, pg_get_userbyid(relowner), ?, ?, ?, ?::jsonb, ?::jsonb
                FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = ?::bigint::oid""")) {
            insert.setLong(1, profile.rows());
            insert.setObject(
                    2, profile.columns().stream().map(ColumnProfile::name).toArray(String[]::new));
            insert.setObject(
                    3,
                    profile.columns().stream()
                            .filter(ColumnProfile::masked)
                            .map(ColumnProfile::name)
                            .toArray(String[]::new));
            insert.setString(4, profile.json().path("columns").toString());
            insert.setString(5, known.toString());
            insert.setLong(6, relation.id());
            return insert.executeUpdate() == 1
                    ? Optional.empty()
                    : Optional.of("This profile is not kept, as the table has been dropped.");
        } catch (SQLException e) {
            throw new DatabaseError(e);
        }
    }

    private boolean may(String table, String privilege) {
        return session.ask("""
                EXISTS (SELECT FROM pg_class c WHERE relnamespace = to_regnamespace('dq') AND relname = '%s'
                        AND has_schema_privilege(relnamespace, 'USAGE') AND has_table_privilege(c.oid, '%s'))""".formatted(table, privilege));
    }

    private String schema() {
        return Quote.literal(requireNonNull(relation.name().schema()));
    }

    private String table() {
        return Quote.literal(relation.name().table());
    }
}
