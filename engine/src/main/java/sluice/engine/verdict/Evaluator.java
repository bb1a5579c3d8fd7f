package sluice.engine.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Check.Phase;
import sluice.engine.plan.Logic;
import sluice.engine.plan.Plan;
import sluice.engine.plan.Scope;
import sluice.engine.plan.Stage;
import sluice.sql.Column;
import sluice.sql.Mentions;

/** Applies a plan's checks to its stage. It writes only to the workspace. */
public final class Evaluator {
    private final Workspace workspace;
    private final Session session;
    private final Plan plan;
    private final Tuning tuning;
    private final Isolation isolation;
    private long rows;
    private Consumer<String> progress = step -> {};
    private final Map<Integer, Timing> timings = new HashMap<>();

    /**
     * A piece of the work, in the order it is done.
     *
     * @param sql its main query, as it is before tuning for the data
     */
    private record Step(List<Check> checks, String sql, Runnable action) {
        String title() {
            return checks.stream().map(check -> check.rule().id()).collect(joining(", "));
        }

        boolean readsFlags() {
            return checks.get(0).scope().flags();
        }
    }

    /** @param rules how many rules shared the scan that took this long */
    public record Timing(Duration took, int rules) {}

    public Evaluator(Workspace workspace, Plan plan, Tuning tuning) {
        this.workspace = workspace;
        this.session = workspace.session();
        this.plan = plan;
        this.tuning = tuning;
        this.isolation = new Isolation(workspace);
    }

    /** For a job with no load. */
    public Verdicts evaluate(long rows, Consumer<String> progress) {
        checkRows(rows, progress);
        return judge();
    }

    public void checkRows(long rows, Consumer<String> progress) {
        this.rows = rows;
        this.progress = progress;
        workspace.start(plan, rows >= tuning.largeRows());
        UnaryOperator<List<RowTest>> speedUp = UnaryOperator.identity();
        if (workspace.large()) {
            progress.accept("sampling");
            analyze();
            speedUp = tests -> new CommonValues(workspace, plan.stage())
                    .speedUp(tests.stream().map(CheapTests::apply).toList(), rows, tuning);
        }
        for (List<Step> round : rounds(speedUp)) {
            if (round.stream().anyMatch(Step::readsFlags)) {
                workspace.summarize();
            }
            round.forEach(this::take);
        }
    }

    /** Applies a load's check to the rows that have passed so far, and then has the load check their keys. */
    public void checkLoad(Check check, Runnable keys) {
        take(new Step(List.of(check), check.sql(), () -> {
            if (check.phase() == Phase.LOAD) {
                run(new Pass(RowTest.of(List.of(check), session)));
            }
            keys.run();
        }));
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
        batchSteps(batches).forEach(this::take);
        return judge.judge(batches);
    }

    public Timing timingOf(Check check) {
        return requireNonNull(timings.get(check.number()));
    }

    /** The main query of each step that {@link #evaluate} takes, by the rules it checks. */
    public Map<String, String> explain() {
        Map<String, String> queries = new LinkedHashMap<>();
        Stream.concat(
                        Stream.concat(
                                rounds(UnaryOperator.identity()).stream().flatMap(List::stream),
                                steps(plan.in(Phase.LOAD), UnaryOperator.identity()).stream()),
                        batchSteps(new HashMap<>()).stream())
                .forEach(step -> queries.put(step.title(), step.sql()));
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

    private List<Step> batchSteps(Map<Integer, BatchOutcome> outcomes) {
        List<Step> steps = new ArrayList<>();
        for (Check check : plan.checks()) {
            if (check.logic() instanceof Logic.BatchQuery batch) {
                steps.add(new Step(
                        List.of(check),
                        BatchOutcome.query(check, batch),
                        () -> outcomes.put(check.number(), BatchOutcome.of(session, check, batch))));
            }
        }
        return steps;
    }

    /** The steps of one round see the flags of earlier rounds, and not each other's. */
    private List<List<Step>> rounds(UnaryOperator<List<RowTest>> speedUp) {
        List<List<Step>> rounds = new ArrayList<>();
        rounds.add(steps(plan.in(Phase.ROWS), speedUp));
        rounds.add(steps(plan.in(Phase.FIT), UnaryOperator.identity()));
        plan.in(Phase.DE_DUPE).forEach(check -> rounds.add(steps(List.of(check), UnaryOperator.identity())));
        rounds.add(steps(plan.in(Phase.AFTER_DE_DUPE), UnaryOperator.identity()));
        rounds.add(steps(plan.in(Phase.AFTER_RULES), UnaryOperator.identity()));
        return rounds;
    }

    private List<Step> steps(List<Check> checks, UnaryOperator<List<RowTest>> speedUp) {
        List<Step> steps = new ArrayList<>();
        for (Pass pass : Pass.pack(speedUp.apply(RowTest.of(checks, session)), tuning)) {
            steps.add(new Step(pass.tests().stream().map(RowTest::check).toList(), pass.query(), () -> run(pass)));
        }
        for (Check check : checks) {

            if (check.logic() instanceof Logic.RowSet set) {
                steps.add(new Step(List.of(check), setQuery(check, set, check.rows()), () -> runSet(check, set)));
            } else if (check.logic() instanceof Logic.Keys keys) {
                KeyDeDupe deDupe = new KeyDeDupe(
                        workspace,
                        check,
                        keys,
                        Plan.removesRows(plan.checks().stream().filter(earlier -> earlier.number() < check.number())));
                steps.add(new Step(
                        List.of(check), deDupe.query(check.rows(), "true"), () -> deDupe.run(isolation.rowsOf(check))));
            }
        }
        return steps;
    }

    private void run(Pass pass) {
        RowTest first = pass.tests().get(0);
        boolean deDupe = first.check().phase() == Phase.DE_DUPE;
        isolation.run(
                deDupe
                        ? new Pass(List.of(
                                new RowTest(first.check().within(isolation.rowsOf(first.check())), first.terms())))
                        : pass);
        if (first.check().isOfLoad()) {
            workspace.keepOnlyOnPassingRows(first.check());
        }
        for (RowTest test : pass.tests()) {
            if (test.check().logic() instanceof Logic.Condition condition && condition.reason() != null) {
                workspace.explainHits(test.check(), condition.reason());
            }
        }
    }

    private void runSet(Check check, Logic.RowSet set) {
        // These queries join the stage to itself, where a nested loop chosen on a low estimate would take quadratic
        // time.
        session.set("enable_nestloop", "off");
        session.attempt(() -> workspace.collect(setQuery(check, set, isolation.rowsOf(check))))
                .ifPresent(error -> {
                    throw check.cannotRun(error);
                });
        session.execute("SET LOCAL enable_nestloop TO DEFAULT");
    }

    private static String setQuery(Check check, Logic.RowSet set, Scope rows) {
        return "%1$sSELECT DISTINCT %2$s, %3$d, NULL::text FROM (%4$s) AS found (%2$s)"
                .formatted(
                        rows.withIdentity().prefix(),
                        rows.stage().rowId().columns(),
                        check.number(),
                        set.query().sql());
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
            session.execute("ANALYZE (SKIP_LOCKED) " + stage.source().sql() + " (" + columns + ")");
        }
    }
}
