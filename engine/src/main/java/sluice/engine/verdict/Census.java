package sluice.engine.verdict;

import sluice.engine.db.Session;
import sluice.engine.plan.Stage;

/**
 * The size of a stage.
 *
 * @param flagged rows that carry flags from before
 */
public record Census(long rows, long flagged) {

    public static Census of(Session session, Stage stage) {
        return session.one(
                "SELECT count(*), count(*) FILTER (WHERE " + stage.isFlagged() + ") FROM " + stage.from(),
                row -> new Census(row.getLong(1), row.getLong(2)));
    }
}
