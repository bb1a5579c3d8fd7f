package sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    @ParameterizedTest
    @CsvSource({
        "30 2 * * *, America/New_York, 2024-03-10T05:00:00Z, 2024-03-10T07:00:00Z, 2024-03-11T06:30:00Z",
        "30 1 * * *, America/New_York, 2024-11-03T04:00:00Z, 2024-11-03T05:30:00Z, 2024-11-04T06:30:00Z",
        "0 30 * * * ?, America/New_York, 2024-11-03T05:00:00Z, 2024-11-03T05:30:00Z, 2024-11-03T06:30:00Z",
        "0 6 * * 1-5, UTC, 2024-03-07T07:00:00Z, 2024-03-08T06:00:00Z, 2024-03-11T06:00:00Z"
    })
    void firesAtTheRightTimes(String cron, String zone, Instant from, Instant first, Instant second) {
        assertThat(Schedule.parse(cron, zone).next(from)).contains(first);
        assertThat(Schedule.parse(cron, zone).next(first)).contains(second);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nightly", "61 2 * * *", "0 0 30 2 *", "0 0 25 * * ?"})
    void explainsABadExpression(String cron) {
        assertThat(Outlook.of(cron, "UTC", Instant.EPOCH).error()).contains(cron, "is not valid");
    }
}
