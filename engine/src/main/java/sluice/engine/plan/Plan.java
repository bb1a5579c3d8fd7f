package sluice.engine.plan;

import java.util.List;
import java.util.stream.Stream;
import sluice.metadata.Job;

/** Everything a run will do, worked out before any row is read. */
public record Plan(Job job, Stage stage, List<Check> checks) {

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
                job, stage, Stream.concat(checks.stream(), Stream.of(last)).toList());
    }
}
