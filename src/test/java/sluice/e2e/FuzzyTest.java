package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.testing.LabelledSets;

/** The defaults, through the command, on the small public sets. */
class FuzzyTest extends CommandTest {
    private static final Path DATA = Command.ROOT.resolve("../shared/data");

    private LabelledSets sets() {
        assumeTrue(Files.isDirectory(DATA), "the public data sets are not beside this checkout");
        return new LabelledSets(this, DATA);
    }

    @ParameterizedTest
    @CsvSource({"febrl3, 0.998", "fodors_zagat, 0.95", "cora, 0.85"})
    void findsTheDuplicates(String set, double f1) {
        sets().stageDeDupe(set);
        sluice.run("run", "orders").expect(0);
        assertThat(sets().deDupeF1()).isGreaterThanOrEqualTo(f1);
    }

    @ParameterizedTest
    @CsvSource({"febrl4, 0.998", "dblp_acm, 0.98"})
    void findsTheReferenceRows(String set, double f1) {
        sets().stageLookup(set, "matches", "");
        sluice.run("run", "orders").expect(0);
        assertThat(sets().lookupF1()).isGreaterThanOrEqualTo(f1);
    }
}
