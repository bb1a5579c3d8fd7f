package sluice.engine.verdict;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Masking;
import sluice.engine.plan.Plan;
import sluice.engine.plan.Scope;
import sluice.metadata.Job;
import sluice.metadata.RowCounts;
import sluice.metadata.RuleResult;
import sluice.metadata.RuleResult.Outcome;
import sluice.metadata.RunStatus;
import sluice.metadata.RunStore;
import sluice.metadata.Threshold;
import sluice.sql.template.RuleType;

/** Counts the hits, and decides from thresholds and batch rules whether the batch may be published. */
final class Judge {
    private final Plan plan;
    private final RunStore runs;
    private final RowCounts counts;
    private final Map<Integer, Tally> tallies = new HashMap<>();

    private record Tally(long failed, long errored) {}

    /** Counts at once, and leaves the counts where batch rules can read them. */
    Judge(Session session, Plan plan, long rows) {
        this.plan = plan;
        this.runs = session.metadata().runs();
        this.counts = session.one(
                "SELECT count(dq_rule_id), count(*) FILTER (WHERE is_duplicate = 1) FROM " + Scope.VERDICTS,
                row -> new RowCounts(rows, row.getLong(1), row.getLong(2)));
        session.query(
                        "SELECT rule, count(*), count(error) FROM " + Workspace.HITS + " GROUP BY rule",
                        row -> Map.entry(row.getInt(1), new Tally(row.getLong(2), row.getLong(3))))
                .forEach(entry -> tallies.put(entry.getKey(), entry.getValue()));
        session.set("sluice.rows_read", Long.toString(counts.read()));
        session.set("sluice.rows_rejected", Long.toString(counts.rejected()));
    }

    /** @param batches what each batch rule said, by its check's number */
    Verdicts judge(Map<Integer, BatchOutcome> batches) {
        List<String> holds = new ArrayList<>(jobHolds());
        List<RuleResult> results = new ArrayList<>();
        for (Check check : plan.checks()) {
            BatchOutcome batch = batches.get(check.number());
            RuleResult result = batch != null
                    ? batchResult(check, new Masking(plan.job()).hidesFigures(check) ? batch.masked() : batch)
                    : rowResult(check, tallies.getOrDefault(check.number(), new Tally(0, 0)), counts.read());
            results.add(result);
            if (result.outcome() == Outcome.HELD) {
                holds.add(result.alarm());
            }
        }
        return new Verdicts(counts, results, holds);
    }

    private List<String> jobHolds() {
        Job job = plan.job();
        List<String> holds = new ArrayList<>();
        if (counts.passed() == 0 && !job.allowEmpty()) {
            holds.add((counts.read() == 0 ? "The stage is empty" : "No row passed") + ", and allow_empty is false.");
        }
        for (String parent : job.dependsOn()) {
            Optional<RunStatus> latest = runs.latestStatus(parent);
            if (!latest.equals(Optional.of(RunStatus.PUBLISHED))) {
                holds.add("It depends on job " + parent + ", "
                        + latest.map(status -> "whose latest run is " + status.label() + ".")
                                .orElse("which has never run."));
            }
        }
        BigDecimal limit = job.maxRejectPercent();
        if (limit != null && new Threshold(limit, true).isExceededBy(counts.rejected(), counts.read())) {
            holds.add("%d of %d rows were rejected, past max_reject_percent of %s."
                    .formatted(counts.rejected(), counts.read(), limit.toPlainString()));
        }
        return holds;
    }

    private static RuleResult rowResult(Check check, Tally tally, long rows) {
        Predicate<@Nullable Threshold> past =
                threshold -> threshold != null && threshold.isExceededBy(tally.failed(), rows);
        Outcome outcome = tally.failed() == 0 ? Outcome.PASSED : Outcome.FAILED;
        if (past.test(check.rule().holdThreshold())) {
            outcome = Outcome.HELD;
        } else if (past.test(check.rule().warnThreshold())) {
            outcome = Outcome.WARNED;
        }
        return result(check, outcome, tally, check.message(), null);
    }

    private static RuleResult batchResult(Check check, BatchOutcome batch) {
        Outcome outcome = batch.failed() ? (check.rule().rejects() ? Outcome.HELD : Outcome.WARNED) : Outcome.PASSED;
        String message = check.message() + (batch.detail() == null ? "" : " (" + batch.detail() + ")");
        return result(
                check,
                batch.judged() ? outcome : Outcome.NOT_ENOUGH_HISTORY,
                new Tally(0, 0),
                message,
                batch.observed());
    }

    private static RuleResult result(
            Check check, Outcome outcome, Tally tally, String message, @Nullable JsonNode observed) {
        return new RuleResult(
                check.rule(),
                outcome,
                tally.failed(),
                check.type().kind() == RuleType.Kind.FIT ? 0 : tally.errored(),
                message,
                observed,
                check.dimension(),
                check.sql(),
                check.sourceColumns());
    }
}
