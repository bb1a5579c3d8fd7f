package sluice.engine.rejects;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import sluice.engine.Prepared;
import sluice.engine.db.Session;
import sluice.engine.load.Readmission;
import sluice.engine.plan.Stage;
import sluice.sql.Quote;

/** Keeps back the rejects whose release would repeat a published row or overwrite a newer one, whatever the rules find. */
final class Bars {
    private final Candidates candidates;
    private final Session session;
    private final Stage rejects;
    private final String dqStage;
    private final Optional<Readmission> load;
    private final List<Long> runs;
    private final List<RowKey> deDupeKeys;
    private final Set<RowKey> keys;

    Bars(Candidates candidates, Prepared prepared, Optional<Readmission> load, List<Long> runs) {
        this.candidates = candidates;
        this.session = candidates.session();
        this.rejects = candidates.asStage();
        this.dqStage = prepared.publisher().dqStageTable().sql() + " AS " + Quote.identifier(rejects.alias());
        this.load = load;
        this.runs = runs;
        this.deDupeKeys = prepared.plan().checks().stream()
                .flatMap(check -> RowKey.of(check).stream())
                .toList();
        this.keys = new LinkedHashSet<>(deDupeKeys);
        load.flatMap(Readmission::key).ifPresent(keys::add);
    }

    /** @param runInDqStage the run whose good rows the DQ-stage holds, or zero */
    void apply(long replayId, long runInDqStage) {
        candidates.bar(isBarredBy(List.of()), "an earlier run of its batch has loaded it");
        remember(dqStage, replayId);
        for (RowKey key : keys) {
            candidates.bar(isBarredBy(key.sources()), "a row with the same " + key.names() + " has been published");
        }
        load.ifPresent(
                warehouse -> warehouse.bars(deDupeKeys, runs, runInDqStage).forEach(candidates::bar));
        keys.forEach(
                key -> candidates.bar(hasNewer(key), "a later batch has an open reject with the same " + key.names()));
    }

    /** The next run empties the DQ-stage, and the rejects that repeat its rows must stay barred after that. */
    void remember(String published, long replayId) {
        keys.forEach(key -> session.execute(key.bar(rejects.from(), published, replayId, runs)));
    }

    private String isBarredBy(List<String> columns) {
        return "(dq_run_id, dq_reject_id) IN (SELECT run_id, dq_reject_id FROM dq.barred_rejects WHERE run_id = ANY (%s) AND column_names = %s)"
                .formatted(Quote.numbers(runs), Quote.array(columns));
    }

    /** A batch is as old as its first run, however lately it was repeated. */
    private String hasNewer(RowKey key) {
        return """
                dq_reject_id IN (
                    SELECT id FROM (
                        SELECT dq_reject_id, dq_age < max(dq_age) OVER (PARTITION BY %1$s)
                        FROM %2$s JOIN (SELECT run_id, coalesce(first_run_id, run_id) FROM dq.run_log WHERE run_id = ANY (%3$s))
                            AS dq_batch (dq_run_id, dq_age) USING (dq_run_id)
                        WHERE dq_barred IS NULL AND %4$s AND num_nulls(%1$s) = 0) AS aged (id, is_older)
                    WHERE is_older)""".formatted(key.sql(), rejects.from(), Quote.numbers(runs), key.applies());
    }
}
