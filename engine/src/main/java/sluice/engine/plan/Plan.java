package sluice.engine.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import sluice.metadata.Job;
import sluice.sql.SqlText;

/** Everything a run will do, worked out before any row is read. */
public record Plan(Job job, Stage stage, List<Check> checks, Shaping shaping) {
    /** Has each procedure put its findings on record. Returns what the DBA should be told. */
    public List<String> record(long runId) {
        return checks.stream()
                .flatMap(check -> check.procedure().stream())
                .flatMap(procedure -> procedure.record(runId).stream())
                .toList();
    }

    /** Shaping marks the rows that it could not convert or look up. Reading the marks shares a scan with the other conditions. */
    public List<Check> ofShapedRows() {
        return shaping.steps().stream()
                .flatMap(step -> step.failureColumn().stream()
                        .map(column -> requireNonNull(step.check())
                                .as(new Logic.Condition(SqlText.parse("template", column)))
                                .within(Scope.of(stage, false))))
                .toList();
    }

    public List<Outlet> outlets() {
        return checks.stream()
                .flatMap(check ->
                        check.procedure().stream().flatMap(procedure -> procedure.outlets(check, this).stream()))
                .toList();
    }

    public Plan without(Check.Phase phase) {
        return new Plan(
                job,
                stage,
                checks.stream().filter(check -> check.phase() != phase).toList(),
                shaping);
    }

    public List<Check> in(Check.Phase phase) {
        return checks.stream().filter(check -> check.phase() == phase).toList();
    }

    /** Whether any of these checks sets is_duplicate, so that later de-dupe rules must leave rows out. */
    public static boolean removesRows(Stream<Check> checks) {
        return checks.anyMatch(
                check -> check.phase() == Check.Phase.DE_DUPE && check.rule().rejects());
    }

    public Plan with(Check last) {
        return new Plan(
                job, stage, Stream.concat(checks.stream(), Stream.of(last)).toList(), shaping);
    }
}
