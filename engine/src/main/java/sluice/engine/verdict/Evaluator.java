package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Plan;
import sluice.engine.plan.Stage;
import sluice.engine.verdict.Steps.Step;
import sluice.sql.Column;
import sluice.sql.Mentions;

/** Applies a plan's checks to its stage. It writes only to the workspace. */
public final class Evaluator {
    private final Workspace workspace;
    private final Session session;
    private final Plan plan;
    private final Tuning tuning;
    private final Steps steps;
    private long rows;
    private boolean shaped;
    private String waived = "";
    private Consumer<String> progress = step -> {};
    private final Map<Integer, Timing> timings = new HashMap<>();

    /** @param rules how many rules shared the scan that took this long */
    public record Timing(Duration took, int rules) {}

    public Evaluator(Workspace workspace, Plan plan, Tuning tuning) {
        this.workspace = workspace;
        this.session = workspace.session();
        this.plan = plan;
        this.tuning = tuning;
        this.steps = new Steps(workspace, plan, tuning);
    }

    /** For a job with no load. */
    public Verdicts evaluate(long rows, Consumer<String> progress) {
        checkRows(rows, progress);
        return judge();
    }

    /** @param holds the reasons that a run of this batch was held for, which someone has approved */
    public void waive(String holds) {
        waived = holds;
    }

    public void checkRows(long rows, Consumer<String> progress) {
        checkRows(rows, progress, check -> {});
    }

    /** Works out the output values, unless that has been done. */
    public void shape(long rows, Consumer<String> progress) {
        this.rows = rows;
        this.progress = progress;
        workspace.expect(rows >= tuning.largeRows());
        if (!shaped) {
            shaped = true;
            workspace.start(plan);
            steps.ofShaping().forEach(this::take);
        }
    }

    /** @param applied may amend each check's hits before any other check reads them */
    public void checkRows(long rows, Consumer<String> progress, Consumer<Check> applied) {
        shape(rows, progress);
        UnaryOperator<List<RowTest>> speedUp = UnaryOperator.identity();
        if (workspace.large()) {
            progress.accept("sampling");
            analyze();
            speedUp = tests -> new CommonValues(workspace, plan.stage())
                    .speedUp(tests.stream().map(CheapTests::apply).toList(), rows, tuning);
        }
        for (List<Step> round : steps.rounds(speedUp)) {
            if (round.stream().anyMatch(Step::readsFlags)) {
                workspace.summarize();
            }
            round.forEach(this::take);
            round.forEach(step -> step.checks().forEach(applied));
        }
    }

    /** Applies a load's check to the rows that have passed so far, and then has the load check their keys. */
    public void checkLoad(Check check, Runnable keys) {
        steps.ofLoad().forEach(this::take);
        take(new Step(List.of(check), check.sql(), keys));
    }

    /** For a stage from which rows that broke nothing have been removed. */
    public void recount(long left) {
        rows = left;
    }

    public long rows() {
        return rows;
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Counts what has been found, and applies the batch rules and thresholds. */
    public Verdicts judge() {
        workspace.summarize();
        Judge judge = new Judge(session, plan, rows);
        Map<Integer, BatchOutcome> batches = new HashMap<>();
        steps.ofBatch(batches).forEach(this::take);
        return judge.judge(batches).waiving(waived);
    }

    public Timing timingOf(Check check) {
        return timings.getOrDefault(check.number(), new Timing(Duration.ZERO, 1));
    }

    /** The main query of each step, by the rules it checks. */
    public Map<String, String> explain() {
        Map<String, String> queries = new LinkedHashMap<>();
        steps.all().forEach(step -> queries.merge(step.title(), step.sql(), (first, second) -> first + ";\n" + second));
        return queries;
    }

    private void take(Step step) {
        progress.accept("checking " + step.title());
        long started = System.nanoTime();
        step.action().run();
        Timing timing = new Timing(
                Duration.ofNanos(System.nanoTime() - started), step.checks().size());
        step.checks()
                .forEach(check -> timings.merge(
                        check.number(),
                        timing,
                        (earlier, later) -> new Timing(earlier.took().plus(later.took()), later.rules())));
    }

    /** A freshly loaded table has no statistics, and without them a join may be planned as a nested loop. */
    private void analyze() {
        Stage stage = plan.stage();
        Set<String> joined = plan.checks().stream()
                .map(Check::mentions)
                .filter(Mentions::subquery)
                .flatMap(mentions -> mentions.names().stream())
                .collect(Collectors.toSet());
        String columns = stage.columns().stream()
                .filter(column -> joined.contains(column.name()))
                .map(Column::sql)
                .collect(joining(", "));
        if (!columns.isEmpty() && (!stage.relation().analyzed() || stage.isCopy())) {
            // A copy's statistics serve this run alone, for which a rough sample is enough.
            String analyze = "ANALYZE (SKIP_LOCKED) " + stage.source().sql() + " (" + columns + ")";
            session.with("default_statistics_target", stage.isCopy() ? "20" : "100", () -> session.execute(analyze));
        }
    }
}
