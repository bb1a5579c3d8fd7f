package sluice.engine.seal;

import java.util.Optional;
import sluice.engine.db.Session;

/** Seals runs in the database's hash chain. Triggers seal changes, corrections and approvals. */
public record Seal(Session session) {

    /** The last thing before the commit of a run or replay: no sealed row may change afterwards. */
    public void seal(long runId) {
        session.execute("SELECT dq.seal_run(" + runId + ")");
    }

    /** The chain's hash at a run's seal, which is known once the run has committed. */
    public Optional<String> hashOf(long runId) {
        return session
                .query(
                        "SELECT encode(hash, 'hex') FROM dq.seals JOIN dq.seal_chain USING (seal_id)"
                                + " WHERE subject = 'run' AND NOT blanked AND run_id = " + runId,
                        row -> row.getString(1))
                .stream()
                .findFirst();
    }
}
