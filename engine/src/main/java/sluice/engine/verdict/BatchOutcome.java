package sluice.engine.verdict;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.DatabaseError;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Logic;
import sluice.engine.plan.Masking;
import sluice.metadata.Json;
import sluice.sql.Mistake;

/**
 * What a batch rule's query said.
 *
 * @param judged false where it lacks the history to say
 * @param detail the figures behind the verdict, in words
 */
record BatchOutcome(
        boolean failed,
        boolean judged,
        @Nullable JsonNode observed,
        @Nullable String detail) {

    /** The first column is the verdict. A template may add observed, detail and enough_history. */
    static BatchOutcome of(Session session, Check check, Logic.BatchQuery logic) {
        List<BatchOutcome> rows = new ArrayList<>();
        Optional<DatabaseError> failure = session.attempt(() -> rows.addAll(session.query(query(check, logic), row -> {
            JsonNode all = Json.parse(row.getString(2));
            return new BatchOutcome(
                    row.getBoolean(1),
                    all.path("enough_history").asBoolean(true),
                    all.hasNonNull("observed") ? all.get("observed") : null,
                    all.path("detail").textValue());
        })));
        if (failure.isPresent() && !failure.get().isDataError()) {
            throw check.cannotRun(failure.get());
        }
        if (rows.size() > 1) {
            throw new Mistake(
                    "Rule " + check.rule().id() + " gave several rows. A batch rule's query gives one boolean.");
        }
        // As with a row, a batch on which the rule raises has not passed it.
        return failure.map(error -> new BatchOutcome(true, true, null, "raised: " + error.textWithoutValues()))
                .orElse(rows.isEmpty() ? new BatchOutcome(false, true, null, null) : rows.get(0));
    }

    BatchOutcome masked() {
        return new BatchOutcome(
                failed,
                judged,
                observed == null ? null : TextNode.valueOf(Masking.MASK),
                detail == null ? null : Masking.MASK);
    }

    static String query(Check check, Logic.BatchQuery logic) {

        return "%sSELECT failed, to_jsonb(batch) FROM (%s%s) AS batch (failed) LIMIT 2"
                .formatted(check.rows().prefix(), logic.opening(), logic.query().sql());
    }
}
