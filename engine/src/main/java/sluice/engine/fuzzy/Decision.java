package sluice.engine.fuzzy;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sluice.engine.Engine;
import sluice.engine.db.Session;
import sluice.sql.Quote;

/**
 * A steward's word on a pair of rows.
 *
 * @param runId the run whose keys these are, if not the rule's latest
 */
public record Decision(
        String ruleId,
        String key,
        String otherKey,
        String verdict,
        String reason,
        @Nullable Long runId) {
    /** Returns the run whose keys were meant. */
    public long save(DataSource database) {
        try (Session session = Session.begin(database)) {
            Engine.requireInstalled(session);
            long run = session.one(
                    Stream.of(ruleId, key, otherKey, verdict, reason)
                            .map(Quote::literal)
                            .collect(joining(", ", "SELECT dq.decide_match(", ", " + runId + ")")),
                    row -> row.getLong(1));
            session.commit();
            return run;
        }
    }
}
