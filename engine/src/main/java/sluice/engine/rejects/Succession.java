package sluice.engine.rejects;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Scripts;
import sluice.engine.db.Session;
import sluice.engine.load.Load;
import sluice.engine.plan.Flags;
import sluice.engine.plan.RunValues;
import sluice.engine.plan.Scope;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Census;
import sluice.engine.verdict.Digest;
import sluice.engine.verdict.Workspace;
import sluice.metadata.RunStore;
import sluice.sql.Quote;
import sluice.sql.TableName;

/**
 * Keeps each bad row open once when it is checked again, because its batch is repeated or the stage was only added to.
 * The old reject gives way to the new one, which takes over its corrections. But a dismissal stands, and so does a
 * release that the warehouse still has: then it is the new reject that is superseded.
 *
 * @param kept what the job's warehouse already has of the batch, if it has a load
 */
public record Succession(
        Workspace workspace, RunValues values, Stage stage, TableName rejects, Optional<Load.Kept> kept) {
    private static final int MAX_WRITERS = 1000;
    private static final String FLAGGED = "pg_temp.sluice_flagged";

    /** A stage that was added to still holds the rows that were rejected. Call this before it is flagged anew. */
    public void noteOldRows(Census census, @Nullable String batchId) {
        if (values.job().flagStage()) {
            if (census.flagged() > 0 && !stage.absentFlags().contains(Flags.RULE_ID)) {
                workspace.store("sluice_flagged", "dq_hash", hashes() + " WHERE dq_rule_id IS NOT NULL");
            }
        } else if (!stage.isCopy()) {
            noteByWriters(batchId);
        }
    }

    /** With no flags to go by, an old row is one that the same transaction wrote. */
    private void noteByWriters(@Nullable String batchId) {
        RunStore runs = workspace.session().metadata().runs();
        List<String> earlier =
                runs.rejectWriters(runs.sinceLastPublished(values.job().name(), batchId));
        List<String> now = workspace
                .session()
                .query(
                        "SELECT dq_stage.xmin FROM %s AS dq_stage JOIN %s AS dq_verdict ON %s WHERE dq_verdict.dq_rule_id IS NOT NULL GROUP BY 1 ORDER BY age(dq_stage.xmin) DESC LIMIT %d"
                                .formatted(
                                        stage.source().sql(),
                                        Scope.VERDICTS,
                                        stage.rowId().joins("dq_stage", "dq_verdict"),
                                        MAX_WRITERS),
                        row -> row.getString(1));
        runs.recordRejectWriters(values.runId(), now);
        if (!earlier.isEmpty()
                && workspace.store(
                                "sluice_flagged",
                                "dq_hash",
                                hashes() + " WHERE xmin = ANY (" + Quote.array(earlier) + "::xid[])")
                        == 0) {
            workspace.forget("sluice_flagged");
        }
    }

    /** Returns what the DBA should be told, given the earlier runs of this very content. */
    public Optional<String> settle(List<Long> sameBatch, @Nullable String batchId, boolean held) {
        Session session = workspace.session();
        RunStore runs = session.metadata().runs();
        Set<Long> earlier = new TreeSet<>(sameBatch);
        Optional<Long> delivery = kept.flatMap(Load.Kept::grownFrom);
        delivery.ifPresent(earlier::add);
        boolean known = !earlier.isEmpty();
        if (workspace.has("sluice_flagged")) {
            earlier.addAll(runs.sinceLastPublished(values.job().name(), batchId));
        }
        if (earlier.isEmpty()) {
            return Optional.empty();
        }
        List<Long> forerunners = runs.continueFrom(values.runId(), earlier);
        String gone =
                "%b AND dq_run_id <> ALL (%s) AND NOT EXISTS (SELECT FROM (%s) AS staged (hash) WHERE hash = dq_hash)"
                        .formatted(
                                !sameBatch.containsAll(forerunners),
                                Quote.numbers(sameBatch),
                                known ? hashes() : "TABLE " + FLAGGED);
        session.execute("SELECT dq.lock_rejects(" + Quote.literal(values.job().name()) + ", true)");
        session.execute(Scripts.read(
                Succession.class,
                "succession",
                rejects.sql() + " AS " + Quote.identifier(stage.alias()),
                hash(),
                Long.toString(values.runId()),
                Quote.numbers(forerunners),
                gone,
                kept.map(Load.Kept::copies).orElse("SELECT 0::bigint, 0 WHERE false"),
                Quote.literal(rejects.sql()),
                held ? "'held'" : "'open', 'held'"));
        workspace.remember(Load.EARLIER_REJECTS);
        long revived = held
                ? 0
                : session.one(
                        "SELECT count(*) FROM pg_temp.sluice_old WHERE dq_status = 'dismissed' AND dq_hash NOT IN (SELECT dq_hash FROM pg_temp.sluice_new WHERE dq_hash IN (SELECT dq_hash FROM pg_temp.sluice_closed))",
                        row -> row.getLong(1));
        return Optional.of("Rows that had been dismissed now pass the rules, and are published with the rest: %,d."
                        .formatted(revived))
                .filter(any -> revived > 0);
    }

    private String hashes() {
        return "SELECT " + hash() + " FROM " + stage.from();
    }

    private String hash() {
        return Digest.ofText(
                stage.alias(), kept.map(Load.Kept::columns).orElse(stage.table().columnNames()));
    }
}
