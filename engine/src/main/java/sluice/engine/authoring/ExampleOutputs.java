package sluice.engine.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import sluice.engine.db.Session;
import sluice.engine.plan.Plan;
import sluice.engine.plan.Stage;
import sluice.sql.Quote;

/** Holds a shaping rule to what its example says that it gives each passing row, and writes to its further table. */
record ExampleOutputs(Session session, Plan plan, JsonNode example) {
    /** @param passing the example's passing rows in order, by their identity */
    List<String> faults(Collection<String> passing) {
        Stage stage = plan.stage();
        List<String> faults = new ArrayList<>();
        if (example.has("gives")) {
            String identity = stage.rowId().of(stage.alias());
            compare(
                            "give",
                            example.path("gives"),
                            "SELECT * FROM %s WHERE %s = ANY (%s) ORDER BY %2$s"
                                    .formatted(stage.from(), identity, Quote.array(passing)))
                    .ifPresent(faults::add);
        }
        if (example.has("writes")) {
            String written = plan.outlets().get(0).query().apply(stage.passed(false));
            compare(
                            "write",
                            example.path("writes"),
                            "SELECT * FROM (" + written + ") AS written ORDER BY written::text COLLATE \"C\"")
                    .ifPresent(faults::add);
        }
        return faults;
    }

    /** Only the columns that the example names are compared, as text. */
    private Optional<String> compare(String verb, JsonNode expected, String query) {
        List<Map<String, String>> wanted = expected.valueStream()
                .map(row -> {
                    Map<String, String> cells = new HashMap<>();
                    row.properties()
                            .forEach(cell -> cells.put(
                                    cell.getKey(),
                                    cell.getValue().isNull()
                                            ? null
                                            : cell.getValue().asText()));
                    return cells;
                })
                .toList();
        List<Map<String, String>> found = session.query(query, Session::asText);
        found.forEach(row -> row.keySet()
                .retainAll(wanted.isEmpty() ? row.keySet() : wanted.get(0).keySet()));
        return found.equals(wanted)
                ? Optional.empty()
                : Optional.of("The example should " + verb + " " + wanted + ", not " + found + ".");
    }
}
