package sluice.scheduler;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import sluice.sql.Mistake;

/** When a schedule next fires, or why it cannot. It has neither once its last date has passed. */
record Outlook(@Nullable Instant next, @Nullable String error) {

    static Outlook of(String cron, String zone, Instant now) {
        try {
            return new Outlook(Schedule.parse(cron, zone).next(now).orElse(null), null);
        } catch (Mistake mistake) {
            return new Outlook(null, mistake.getMessage());
        }
    }
}
