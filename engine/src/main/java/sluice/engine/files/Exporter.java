package sluice.engine.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import sluice.engine.Engine;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;
import sluice.metadata.DefinitionStore;
import sluice.metadata.Definitions;
import sluice.metadata.Json;

/** Writes what is in schema dq as a rules file. The same content always gives the same text. */
public record Exporter(Engine engine) {

    /** @param jobNames the jobs to write, with their rules and the types that those use. None means everything. */
    public String export(List<String> jobNames) {
        try (Session session = Session.snapshot(engine.database(), new Cancellation())) {
            Engine.requireInstalled(session);
            jobNames.forEach(name -> Engine.job(session, name));
            List<Layout> layouts = List.of(Definitions.values()).stream()
                    .map(kind -> Layout.of(session, kind))
                    .toList();
            DefinitionStore store = session.metadata().definitions();
            boolean all = jobNames.isEmpty();

            List<JsonNode> jobs = store.all(Definitions.JOBS).stream()
                    .filter(job -> all
                            || jobNames.contains(
                                    job.path(Definitions.JOBS.key()).asText()))
                    .toList();
            Stages stages = new Stages(session, jobs);
            List<JsonNode> rules = store.all(Definitions.RULES).stream()
                    .filter(rule -> all || stages.cover(rule))
                    .toList();
            List<JsonNode> types = store.all(Definitions.RULE_TYPES).stream()
                    .filter(type ->
                            all || rules.stream().anyMatch(rule -> typeOf(rule).equalsIgnoreCase(typeOf(type))))
                    .toList();

            ObjectNode file = Json.object();
            for (Layout layout : layouts) {
                List<JsonNode> rows = switch (layout.kind()) {
                    case RULE_TYPES -> types;
                    case JOBS -> jobs;
                    case RULES -> rules;
                };
                rows.forEach(
                        row -> file.withArrayProperty(layout.kind().label()).add(layout.withoutDefaults(row)));
            }
            return YamlWriter.write(file);
        }
    }

    private static String typeOf(JsonNode row) {
        return row.path(Definitions.RULE_TYPES.key()).asText();
    }
}
