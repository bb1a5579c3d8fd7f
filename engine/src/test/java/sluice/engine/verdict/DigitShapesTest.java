package sluice.engine.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.engine.EngineTest;
import sluice.sql.Quote;

class DigitShapesTest extends EngineTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "^\\+[0-9]{1,3}-\\d{4}$ true",
                "[^@0-9]+[.][[:digit:]]{2,} true",
                "(?i)\\A(?:[a-z0-9]+)\\Z true",
                "^[1-9][0-9]*$ false",
                "^0-9$ false",
                "[+-0-9] false",
                "(\\d)\\1 false",
                "\\{3} false",
                "[{3}] false",
                "\\x35 false",
                "[[.five.]] false",
                "(?q)[0-9] false",
                "***=[0-9] false"
            })
    void knowsWhichPatternsCannotTellDigitsApart(String pattern, boolean blind) {
        assertThat(DigitShapes.isBlindToDigits(pattern)).isEqualTo(blind);
    }

    @ParameterizedTest
    @ValueSource(strings = {"000", "-00", "0.00", "0-0-0", "+0-0-0", "-0-0.0", "0_0%", "\\0'0", "0--0-", ".0.0"})
    void provesExactlyTheValuesOfAShape(String shape) {
        String test = DigitShapes.test("v", List.of(shape)).orElseThrow();
        String alphabet = Quote.literal(shape.replace("0", "") + "7xé");
        assertThat(value("""
                WITH RECURSIVE words (v) AS (
                    VALUES ('') UNION SELECT v || c FROM words, string_to_table(%s, NULL) c WHERE length(v) < %d)
                SELECT count(*) FILTER (WHERE %s), count(*) FILTER (WHERE (%3$s) <> (%s = %s)) FROM words""".formatted(alphabet, shape.length(), test, DigitShapes.shapeOf("v"), Quote.literal(shape))))
                .isEqualTo("1|0");
    }
}
