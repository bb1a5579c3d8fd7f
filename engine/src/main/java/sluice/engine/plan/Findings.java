package sluice.engine.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sluice.metadata.Rule;
import sluice.sql.Mistake;
import sluice.sql.Place;

/** Collects a job's problems, so that all of them are reported at once. */
public final class Findings {
    private final @Nullable String job;
    private final List<Finding> all = new ArrayList<>();

    public Findings(@Nullable String job) {
        this.job = job;
    }

    /** Runs a step, and records rather than throws the mistake it meets. */
    public <T> Optional<T> attempt(@Nullable Rule rule, Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (Mistake mistake) {
            error(rule, mistake);
            return Optional.empty();
        }
    }

    public void error(@Nullable Rule rule, Mistake mistake) {
        all.add(new Finding(
                true,
                job,
                rule == null ? null : rule.id(),
                mistake.getMessage(),
                mistake.place().orElse(null)));
    }

    public void warn(@Nullable Rule rule, String message) {
        warn(rule, message, null);
    }

    public void warn(@Nullable Rule rule, String message, @Nullable Place place) {
        all.add(new Finding(false, job, rule == null ? null : rule.id(), message, place));
    }

    /** The job's own first, then by rule. */
    public List<Finding> all() {
        return all.stream()
                .sorted(Comparator.comparing(finding -> Objects.requireNonNullElse(finding.ruleId(), "")))
                .toList();
    }

    public void requireNoErrors() {
        String errors =
                all().stream().filter(Finding::error).map(Finding::describe).collect(joining("\n"));
        if (!errors.isEmpty()) {
            throw new Mistake(errors);
        }
    }
}
