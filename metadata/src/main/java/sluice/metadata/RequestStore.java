package sluice.metadata;

import static sluice.metadata.generated.tables.Cancellations.CANCELLATIONS;
import static sluice.metadata.generated.tables.RunRequests.RUN_REQUESTS;

import java.util.Optional;
import org.jooq.DSLContext;

/** What has been asked of a run from outside its process: that it happen, or that it stop. */
public record RequestStore(DSLContext sql) {

    /** Ties a waiting request to a run, whose fate then decides it. Of several that try, one succeeds. */
    public boolean answer(long requestId, long runId) {
        return sql.update(RUN_REQUESTS)
                        .set(RUN_REQUESTS.RUN_ID, runId)
                        .where(RUN_REQUESTS.REQUEST_ID.eq(requestId))
                        .and(RUN_REQUESTS.RUN_ID.isNull())
                        .and(RUN_REQUESTS.OUTCOME.isNull())
                        .execute()
                == 1;
    }

    /** The role that cancelled the run, if one did. */
    public Optional<String> cancellerOf(long runId) {
        return sql.select(CANCELLATIONS.CANCELLED_BY)
                .from(CANCELLATIONS)
                .where(CANCELLATIONS.RUN_ID.eq(runId))
                .fetchOptional(CANCELLATIONS.CANCELLED_BY);
    }
}
