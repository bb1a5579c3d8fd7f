package sluice.engine.governance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Session;
import sluice.engine.files.Change;
import sluice.metadata.Definitions;
import sluice.metadata.Json;
import sluice.metadata.ReviewStore;
import sluice.sql.Mistake;
import sluice.sql.Quote;

/** Four-eyes approval of rule changes. The database enforces it, so that it holds in psql too. */
public record Reviews(Engine engine) {

    /** @param authors those who may not approve it */
    public record Proposal(int version, List<String> authors, Change change) {}

    public List<Proposal> pending() {
        try (Session session = Session.begin(engine.database())) {
            Engine.requireInstalled(session);
            return new ReviewStore(session.metadata().rules().sql())
                    .pending().stream()
                            .map(pending -> new Proposal(pending.version(), pending.authors(), change(pending)))
                            .toList();
        }
    }

    public void approve(String rule, int version, @Nullable String reason) {
        decide("approve_rule", rule, version, reason);
    }

    public void refuse(String rule, int version, String reason) {
        decide("refuse_rule", rule, version, reason);
    }

    private void decide(String function, String rule, int version, @Nullable String reason) {
        try (Session session = Session.begin(engine.database())) {
            Engine.requireInstalled(session);
            String call = "SELECT dq.%s(%s, %d, %s)"
                    .formatted(function, Quote.literal(rule), version, reason == null ? "NULL" : Quote.literal(reason));
            session.attempt(() -> session.execute(call)).ifPresent(error -> {
                throw new Mistake(error.fullText());
            });
            session.commit();
        }
    }

    private static Change change(ReviewStore.Pending pending) {
        Change.Action action = pending.approved().isEmpty()
                ? Change.Action.ADD
                : pending.proposed().isEmpty() ? Change.Action.DELETE : Change.Action.CHANGE;
        return new Change(
                action,
                Definitions.RULES,
                pending.ruleId(),
                beyond(pending.approved(), pending.proposed()),
                beyond(pending.proposed(), pending.approved()));
    }

    /** The columns in which one side differs from the other. A NULL is worth showing only beside a value. */
    private static JsonNode beyond(JsonNode side, JsonNode other) {
        ObjectNode columns = Json.object();
        side.propertyStream()
                .filter(column -> other.isEmpty()
                        ? !column.getValue().isNull()
                        : !column.getValue()
                                .toString()
                                .equals(other.path(column.getKey()).toString()))
                .forEach(column -> columns.set(column.getKey(), column.getValue()));
        return columns;
    }
}
