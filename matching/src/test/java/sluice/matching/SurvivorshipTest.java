package sluice.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static sluice.matching.Tables.TWO;
import static sluice.matching.Tables.rows;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurvivorshipTest {
    private static final Rows ROWS =
            rows("k|Alexandrina Fairley|unknown", "k|Al|x1", "k|Alex|x2", "k|Alex|x2", "k||x333");
    private static final Clusters ONE = new DeDupe(
                    Normalization.DEFAULT,
                    new Policy(List.of(new Policy.Rule("key", List.of(Policy.Term.prerequisite(0)), 1))),
                    null,
                    false,
                    Decisions.NONE)
            .run(ROWS, TWO);

    @ParameterizedTest
    @CsvSource({"PIVOT, 2", "MOST_COMPLETE, 1", "LONGEST, 0", "MOST_COMPLETE_AND_LONGEST, 2"})
    void choosesTheSurvivor(Survivorship.By by, int row) {
        assertThat(by.survivors(ONE, any -> true)).containsExactly(row);
    }

    @Test
    void aPreferredRowComesBeforeTheRank() {
        var last = new Survivorship.Ranked(row -> -row);
        assertThat(last.survivors(ONE, row -> row < 2)).containsExactly(1);
        assertThat(last.survivors(ONE, row -> false)).containsExactly(4);
    }

    @ParameterizedTest
    @CsvSource({
        "SURVIVOR, -1, 0",
        "FIRST_PRESENT, -1, 1",
        "FIRST_PRESENT, 1, 2",
        "MOST_FREQUENT, -1, 2",
        "LONGEST, -1, 4",
        "SHORTEST, -1, 1"
    })
    void choosesTheDonor(Golden golden, int excluded, int donor) {
        assertThat(golden.donor(ROWS, 2, ONE.members(0), 0, row -> row != excluded))
                .isEqualTo(donor);
    }
}
