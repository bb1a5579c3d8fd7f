package sluice.engine.plan;

import org.jspecify.annotations.Nullable;
import sluice.sql.Mistake;
import sluice.sql.Place;

/**
 * Something wrong or doubtful in a job or a rule.
 *
 * @param error whether it stops the job from running
 */
public record Finding(
        boolean error,
        @Nullable String job,
        @Nullable String ruleId,
        String message,
        @Nullable Place place) {

    public String describe() {
        return new Mistake(ruleId == null ? message : "Rule " + ruleId + ": " + message, place).describe();
    }
}
