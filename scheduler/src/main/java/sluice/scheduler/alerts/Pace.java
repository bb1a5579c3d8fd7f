package sluice.scheduler.alerts;

import java.time.Duration;
import org.apache.commons.lang3.ObjectUtils;

/**
 * The times that alerts are sent by.
 *
 * @param poll between looks at the outbox, and the first wait after a failure. Too low loads the database; too high
 *     delays alerts.
 * @param watch between looks for overdue jobs and killed runs, with the same costs
 * @param timeout for a receiver. Too low gives a slow one repeats; too high delays its channel's other alerts.
 * @param lease how long a claimed alert is left to its sender. Too low sends twice; too high delays the alert of a
 *     sender that died.
 */
record Pace(Duration poll, Duration watch, Duration timeout, Duration lease) {
    static final Pace DEFAULT =
            new Pace(Duration.ofSeconds(1), Duration.ofSeconds(5), Duration.ofSeconds(10), Duration.ofMinutes(1));

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    Duration waitAfter(int attempt) {
        return ObjectUtils.min(poll.multipliedBy(1L << Math.min(attempt, 20)), LONGEST_WAIT);
    }
}
