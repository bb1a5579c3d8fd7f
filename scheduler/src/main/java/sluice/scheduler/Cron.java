package sluice.scheduler;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.text.ParseException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Function;
import org.quartz.CronExpression;
import sluice.sql.Mistake;

/**
 * A cron expression, as readings of a wall clock that never changes.
 *
 * @param next the first matching reading after a given one
 */
record Cron(Function<LocalDateTime, Optional<LocalDateTime>> next, boolean everyHour) {
    private static final CronParser UNIX = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
    private static final Set<String> EVERY_HOUR = Set.of("*", "*/1", "0/1", "0-23");
    private static final LocalDateTime LONG_AGO = LocalDateTime.of(2000, 1, 1, 0, 0);

    static Cron parse(String text) {
        String[] fields = text.strip().split("\\s+", -1);
        String plain = String.join(" ", fields);
        try {
            Cron cron = switch (fields.length) {
                case 5 -> new Cron(unix(plain), EVERY_HOUR.contains(fields[1]));
                case 6, 7 -> new Cron(quartz(plain), EVERY_HOUR.contains(fields[2]));
                default -> throw new ParseException("Unix cron has 5 fields, as in 30 2 * * *, and Quartz's 6 or 7", 0);
            };
            if (cron.next.apply(LONG_AGO).isEmpty()) {
                throw new ParseException("no date matches it", 0);
            }
            return cron;
        } catch (ParseException | RuntimeException e) {
            // The parsers meet some bad text with whichever exception comes first.
            String why = String.valueOf(e.getMessage()).replaceAll("^Failed to parse cron expression\\. |[.!]$", "");
            throw new Mistake("cron_expression '" + plain + "' is not valid: " + why + ".");
        }
    }

    private static Function<LocalDateTime, Optional<LocalDateTime>> unix(String text) {
        ExecutionTime times = ExecutionTime.forCron(UNIX.parse(text));
        return after -> times.nextExecution(after.atZone(ZoneOffset.UTC)).map(ZonedDateTime::toLocalDateTime);
    }

    private static Function<LocalDateTime, Optional<LocalDateTime>> quartz(String text) throws ParseException {
        CronExpression times = new CronExpression(text);
        times.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        return after -> Optional.ofNullable(times.getTimeAfter(Date.from(after.toInstant(ZoneOffset.UTC))))
                .map(Date::toInstant)
                .map(time -> LocalDateTime.ofInstant(time, ZoneOffset.UTC));
    }
}
