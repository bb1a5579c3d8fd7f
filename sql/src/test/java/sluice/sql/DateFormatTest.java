package sluice.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.YearMonth;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateFormatTest {

    @Property(seed = "3", tries = 3000)
    void matchesExactlyTheRealDates(
            @ForAll @IntRange(max = 9999) int year,
            @ForAll @IntRange(max = 13) int month,
            @ForAll @IntRange(max = 32) int day) {
        boolean real = year > 0
                && month >= 1
                && month <= 12
                && YearMonth.of(year, month).isValidDay(day);
        assertThat("%02d/%02d/%04d"
                        .formatted(day, month, year)
                        .matches(DateFormat.of("DD/MM/YYYY").pattern()))
                .isEqualTo(real);
        assertThat("%d/%d/%04d"
                        .formatted(month, day, year)
                        .matches(DateFormat.of("FMMM/FMDD/YYYY").pattern()))
                .isEqualTo(real);
    }

    @Test
    void knowsEveryLeapYear() {
        Pattern pattern = Pattern.compile(DateFormat.of("YYYYMMDD").pattern());
        for (int year = 1; year <= 9999; year++) {
            assertThat(pattern.matcher("%04d0229".formatted(year)).matches())
                    .as("%d", year)
                    .isEqualTo(YearMonth.of(year, 2).isLeapYear());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DD-Mon-YY, 29-FEB-24, 29-Feb-23",
        "YYYY-MM-DDTHH24:MI:SSZ, 2024-01-31T23:59:59Z, 2024-01-31T24:00:00Z",
        "DD.MM.YYYY HH12:MI AM, 01.02.2024 12:30 pm, 01x02x2024 12:30 pm"
    })
    void readsNamesTimesAndSeparators(String format, String good, String bad) {
        assertThat(good).matches(DateFormat.of(format).pattern());
        assertThat(bad).doesNotMatch(DateFormat.of(format).pattern());
    }

    @Test
    void refusesAFieldItDoesNotKnow() {
        assertThatThrownBy(() -> DateFormat.of("%Y-%m-%d"))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining("YYYY");
    }
}
