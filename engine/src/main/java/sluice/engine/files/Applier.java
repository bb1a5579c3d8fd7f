package sluice.engine.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jooq.exception.DataAccessException;
import sluice.engine.Engine;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.engine.files.Change.Action;
import sluice.metadata.DefinitionStore;
import sluice.metadata.Definitions;
import sluice.metadata.Json;

/** Makes schema dq match rules files, in one transaction. */
public final class Applier {
    private final Session session;
    private final DefinitionStore store;
    private final List<Change> changes = new ArrayList<>();
    private final List<JsonNode> staged = new ArrayList<>();
    private int unchanged;

    /** @param unlisted the rules on the files' stage tables that are in no file, and stay */
    public record Report(List<Change> changes, int unchanged, List<String> unlisted) {
        public long count(Action action) {
            return changes.stream().filter(change -> change.action() == action).count();
        }
    }

    private Applier(Session session) {
        this.session = session;
        this.store = session.metadata().definitions();
    }

    /** @param commit false does all the same and rolls it back, so a preview meets whatever the tables would refuse */
    public static Report apply(Engine engine, List<Path> files, boolean prune, boolean commit) {
        List<Item> roots = files.stream().distinct().map(YamlReader::read).toList();
        List<String> sections =
                Stream.of(Definitions.values()).map(Definitions::label).toList();
        roots.forEach(root -> Layout.requireKnownKeys(root, sections, "A rules file"));
        try (Session session = Session.begin(engine.database())) {
            Engine.requireInstalled(session);
            Report report = new Applier(session).apply(roots, prune);
            if (commit) {
                session.commit();
            }
            return report;
        }
    }

    private Report apply(List<Item> roots, boolean prune) {
        store.lockRules();
        write(Layout.of(session, Definitions.RULE_TYPES), roots);
        write(Layout.of(session, Definitions.JOBS), roots);
        Layout rules = Layout.of(session, Definitions.RULES);
        List<JsonNode> others = write(rules, roots);

        Stages stages = new Stages(session, staged);
        List<JsonNode> unlisted = others.stream().filter(stages::cover).toList();
        if (!prune) {
            return new Report(
                    changes, unchanged, unlisted.stream().map(rules::name).toList());
        }
        for (JsonNode rule : unlisted) {
            store.delete(rules.kind(), rules.name(rule));
            changes.add(new Change(
                    Action.DELETE, rules.kind(), rules.name(rule), rules.withoutDefaults(rule), Json.object()));
        }
        return new Report(changes, unchanged, List.of());
    }

    /** Returns the stored rows that no file has. */
    private List<JsonNode> write(Layout layout, List<Item> roots) {
        Map<String, JsonNode> stored = new LinkedHashMap<>();
        store.all(layout.kind()).forEach(row -> stored.put(layout.name(row), row));
        Map<String, Item> seen = new HashMap<>();
        for (Item entry : roots.stream()
                .flatMap(root -> root.list(layout.kind().label()).stream())
                .toList()) {
            ObjectNode row = layout.withDefaults(entry);
            String name = layout.name(row);
            String subject = "The " + layout.kind().noun() + " " + name;
            Item earlier = seen.put(name, entry);
            if (earlier != null) {
                throw entry.mistake(subject + " is also at " + earlier.place() + ". Remove or rename one.");
            }
            try {
                JsonNode before = stored.remove(name);
                if (before == null) {
                    add(layout, row);
                } else {
                    change(layout, before, row);
                }
            } catch (DataAccessException e) {
                DatabaseError error =
                        DatabaseError.behind(e).filter(DatabaseError::isMistake).orElseThrow(() -> e);
                boolean taken = layout.kind() == Definitions.RULE_TYPES && error.isAny("23505");
                throw entry.mistake(subject + " was refused: "
                        + (taken ? "a built-in or other type has that name, in some letter case." : error.fullText()));
            }
            if (layout.kind() != Definitions.RULE_TYPES) {
                staged.add(row);
            }
        }
        return List.copyOf(stored.values());
    }

    private void add(Layout layout, JsonNode row) {
        store.insert(layout.kind(), row);
        changes.add(
                new Change(Action.ADD, layout.kind(), layout.name(row), Json.object(), layout.withoutDefaults(row)));
    }

    private void change(Layout layout, JsonNode stored, JsonNode row) {
        JsonNode wanted = store.asStored(layout.kind(), row);
        ObjectNode before = Json.object();
        ObjectNode after = Json.object();
        row.fieldNames().forEachRemaining(column -> {
            if (Layout.differ(stored.path(column), wanted.path(column))) {
                before.set(column, stored.path(column));
                after.set(column, wanted.path(column));
            }
        });
        if (after.isEmpty()) {
            unchanged++;
        } else {
            store.update(layout.kind(), layout.name(row), after);
            changes.add(new Change(Action.CHANGE, layout.kind(), layout.name(row), before, after));
        }
    }
}
