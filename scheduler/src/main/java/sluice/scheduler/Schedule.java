package sluice.scheduler;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;
import sluice.sql.Mistake;

/** When a job is due. Clock changes are handled here, since Quartz would skip a time that the clocks jump over. */
record Schedule(Cron cron, ZoneId zone) {

    static Schedule parse(String cron, String zone) {
        // PostgreSQL takes a zone's name in any letter case.
        return new Schedule(
                Cron.parse(cron),
                ZoneId.getAvailableZoneIds().stream()
                        .filter(zone::equalsIgnoreCase)
                        .findFirst()
                        .map(ZoneId::of)
                        .orElseThrow(() -> new Mistake("time_zone " + zone + " is not a name such as Europe/Paris.")));
    }

    Optional<Instant> next(Instant after) {
        Instant second = after.truncatedTo(ChronoUnit.SECONDS);
        return cron.everyHour() ? byElapsedTime(second) : byWallClock(second);
    }

    /** The date of the last due time up to now, given one that has passed. */
    LocalDate latestDate(Instant passed, Instant now) {
        // Looking back in doubling steps spares a walk through every time missed in a long outage.
        Duration back = Duration.ofSeconds(1);
        while (now.minus(back).isAfter(passed) && nextUpTo(now.minus(back), now).isEmpty()) {
            back = back.multipliedBy(2);
        }
        Instant latest = passed;
        Optional<Instant> later = nextUpTo(now.minus(back), now);
        while (later.isPresent()) {
            latest = later.get();
            later = nextUpTo(latest, now);
        }
        return LocalDate.ofInstant(latest, zone);
    }

    private Optional<Instant> nextUpTo(Instant after, Instant limit) {
        return next(after).filter(time -> !time.isAfter(limit));
    }

    /** A job that runs in every hour keeps its rhythm, through a repeated hour too. */
    private Optional<Instant> byElapsedTime(Instant after) {
        ZoneOffsetTransition change = zone.getRules().nextTransition(after.plusSeconds(1));
        ZoneOffset current = zone.getRules().getOffset(after.plusSeconds(1));
        return cron.next()
                .apply(LocalDateTime.ofInstant(after, current))
                .map(reading -> reading.toInstant(current))
                .flatMap(time -> change == null || time.isBefore(change.getInstant())
                        ? Optional.of(time)
                        : byElapsedTime(change.getInstant().minusSeconds(1)));
    }

    private Optional<Instant> byWallClock(Instant after) {
        Optional<LocalDateTime> reading = cron.next().apply(LocalDateTime.ofInstant(after, zone));
        while (reading.isPresent() && !firstReached(reading.get()).isAfter(after)) {
            reading = cron.next().apply(reading.get());
        }
        return reading.map(this::firstReached);
    }

    /** A skipped reading is reached as the clocks jump, and a repeated one counts the first time. */
    private Instant firstReached(LocalDateTime reading) {
        ZoneOffsetTransition change = zone.getRules().getTransition(reading);
        return change != null && change.isGap()
                ? change.getInstant()
                : reading.atZone(zone).toInstant();
    }
}
