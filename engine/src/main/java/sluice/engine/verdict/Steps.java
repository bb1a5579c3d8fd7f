package sluice.engine.verdict;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import sluice.engine.db.Session;
import sluice.engine.plan.Check;
import sluice.engine.plan.Check.Phase;
import sluice.engine.plan.Logic;
import sluice.engine.plan.Plan;
import sluice.engine.plan.Procedure;
import sluice.engine.plan.Scope;

/** Arranges a plan's checks into queries, in the order they must run. */
final class Steps {
    private final Workspace workspace;
    private final Session session;
    private final Plan plan;
    private final Tuning tuning;
    private final Isolation isolation;

    /**
     * A piece of the work, in the order it is done.
     *
     * @param sql its main query, as it is before tuning for the data
     */
    record Step(List<Check> checks, String sql, Runnable action) {
        String title() {
            return checks.stream().map(check -> check.rule().id()).collect(joining(", "));
        }

        boolean readsFlags() {
            return checks.get(0).scope().flags();
        }
    }

    Steps(Workspace workspace, Plan plan, Tuning tuning) {
        this.workspace = workspace;
        this.session = workspace.session();
        this.plan = plan;
        this.tuning = tuning;
        this.isolation = new Isolation(workspace);
    }

    /** Every step, before any tuning for the data. */
    List<Step> all() {
        List<Step> all = new ArrayList<>(ofShaping());
        rounds(UnaryOperator.identity()).forEach(all::addAll);
        all.addAll(ofLoad());
        all.addAll(ofBatch(new HashMap<>()));
        return all;
    }

    List<Step> ofShaping() {
        Shaper shaper = new Shaper(workspace, plan);
        List<Check> checks = plan.in(Phase.SHAPE);
        List<Step> steps = new ArrayList<>();
        checks.forEach(check -> check.procedure()
                .filter(Procedure::readsRows)
                .ifPresent(procedure ->
                        steps.add(new Step(List.of(check), described(check), () -> shaper.apply(check, procedure)))));
        if (plan.stage().shape() != null) {
            List<Check> layered = checks.stream()
                    .filter(check -> check.procedure().flatMap(Procedure::layer).isPresent())
                    .toList();
            String sql = plan.shaping().steps().stream()
                    .map(step -> step.definition() + ";\n")
                    .collect(joining());
            steps.add(new Step(
                    layered,
                    sql + "CREATE TABLE " + plan.stage().source().sql() + " AS "
                            + plan.shaping().query(),
                    () -> shaper.store(layered)));
        }
        return steps;
    }

    private static String described(Check check) {
        return ("Worked out by Sluice: " + check.sql()).replaceAll("(?m)^", "-- ") + "\n";
    }

    List<Step> ofLoad() {
        return steps(plan.in(Phase.LOAD), UnaryOperator.identity());
    }

    List<Step> ofBatch(Map<Integer, BatchOutcome> outcomes) {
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
    List<List<Step>> rounds(UnaryOperator<List<RowTest>> speedUp) {
        List<List<Step>> rounds = new ArrayList<>();
        rounds.add(steps(
                Stream.concat(plan.in(Phase.ROWS).stream(), plan.ofShapedRows().stream())
                        .toList(),
                speedUp));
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
            } else if (check.logic() instanceof Logic.Computed computed) {
                steps.add(new Step(
                        List.of(check),
                        described(check),
                        () -> session.attempt(() -> computed.procedure().apply(check, isolation.rowsOf(check)))
                                .ifPresent(error -> {
                                    throw check.cannotRun(error);
                                })));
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
        // These queries join the stage to itself, where a nested loop chosen on a low estimate would be quadratic.
        session.with(
                        "enable_nestloop",
                        "off",
                        () -> session.attempt(() -> workspace.collect(setQuery(check, set, isolation.rowsOf(check)))))
                .ifPresent(error -> {
                    throw check.cannotRun(error);
                });
    }

    private static String setQuery(Check check, Logic.RowSet set, Scope rows) {
        return "%1$sSELECT DISTINCT %2$s, %3$d, NULL::text FROM (%4$s) AS found (%2$s)"
                .formatted(
                        rows.withIdentity().prefix(),
                        rows.stage().rowId().columns(),
                        check.number(),
                        set.query().sql());
    }
}
