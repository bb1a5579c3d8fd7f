package sluice.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sluice.matching.Tables.TWO;
import static sluice.matching.Tables.rows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import sluice.matching.Decisions.Pair;

class LookupTest {
    private static final FuzzyIndex FIRMS = FuzzyIndex.of(List.of(
            "Microsoft Corporation", "Apple Inc", "Oracle Corporation", "Boeing Company", "Boeing Company Ltd"));

    private static int[] best(Lookup lookup, FuzzyIndex index, String... lines) {
        Matches matches = lookup.run(index, rows(lines), TWO);
        return IntStream.range(0, lines.length)
                .map(row -> matches.count(row) == 0 ? -1 : matches.reference(row, 0))
                .toArray();
    }

    @Test
    void judgesWhatIsAMatchUnlessToldTo() {
        String[] input = {"Microsft Corp", "apple", "Zebra Corporation", "BOEING COMPANY LTD.", "qqq", "n/a"};
        assertThat(best(Lookup.DEFAULT, FIRMS, input)).containsExactly(0, 1, -1, 4, -1, -1);
        assertThat(best(new Lookup(Policy.LEARNT, 1, 1.0, false, Decisions.NONE), FIRMS, input))
                .containsExactly(-1, -1, -1, 4, -1, -1);
        assertThat(best(new Lookup(Policy.LEARNT, 1, 0.0, false, Decisions.NONE), FIRMS, "Zebra Corporation", "qqq"))
                .doesNotContain(-1);
    }

    @Test
    void ranksAnExactMatchFirstAndSharesConfidenceAmongEquals() {
        assertThat(nearest(FIRMS, "Boeing Company", 2)).extracting(Hit::row).containsExactly(3, 4);
        assertThat(nearest(FIRMS, "Boeing Company", 1).get(0).confidence()).isGreaterThan(0.99);
        assertThat(nearest(FuzzyIndex.of(List.of("Ann Lee", "Bob Ray", "Ann Lee")), "Ann Lee", 2))
                .hasSize(2)
                .allMatch(hit -> hit.similarity() == 1 && Math.abs(hit.confidence() - 0.5) < 0.01);
    }

    @Test
    void aNewCodeIsNotItsNeighbour() {
        var codes = FuzzyIndex.of(
                IntStream.range(10_000, 12_000).mapToObj(i -> "SKU-" + i).toList());
        String[] input =
                IntStream.range(11_950, 12_001).mapToObj(i -> "SKU " + i).toArray(String[]::new);
        assertThat(best(Lookup.DEFAULT, codes, input)).startsWith(1950).endsWith(1999, -1);
    }

    @Test
    void aColumnThatTheSourcesWordDifferentlyDoesNotStopMatches() {
        var random = new Random(1);
        List<String> people = Stream.generate(() -> Long.toString(random.nextLong(), 36) + "|" + random.nextInt())
                .limit(200)
                .toList();
        var index = FuzzyIndex.of(
                rows(people.stream().map(row -> row + "|crm" + random.nextInt()).toArray(String[]::new)),
                Normalization.DEFAULT,
                TWO);
        Matches matches = Lookup.DEFAULT.run(
                index, rows(people.stream().map(row -> row + "|web").toArray(String[]::new)), TWO);
        assertThat(matches.matched()).isEqualTo(200);
        assertThat(matches.advice()).extracting(Advice::kind).containsExactly(Advice.Kind.NEVER_AGREES);
    }

    @Test
    void oneToOneGivesAReferenceToItsBestClaimant() {
        var lookup = new Lookup(Policy.LEARNT, 1, null, true, Decisions.NONE);
        assertThat(best(lookup, FIRMS, "Microsft Corp", "Microsoft Corporation"))
                .containsExactly(-1, 0);
        assertThat(best(
                        lookup,
                        FuzzyIndex.of(Collections.nCopies(20, "Ann Lee")),
                        Collections.nCopies(20, "Ann Lee").toArray(String[]::new)))
                .containsExactly(IntStream.range(0, 20).toArray());
    }

    @Test
    void obeysStewards() {
        var decisions = new Decisions(List.of(new Pair(0, 1)), List.of(new Pair(1, 3)));
        assertThat(best(new Lookup(Policy.LEARNT, 1, null, false, decisions), FIRMS, "Cupertino", "Boeing Company"))
                .containsExactly(1, 4);
    }

    @Test
    void takesEmptyTables() {
        assertThat(nearest(FuzzyIndex.of(List.of()), "Ann", 3)).isEmpty();
        assertThat(Lookup.DEFAULT.run(FIRMS, Rows.of(List.of()), TWO).matched()).isZero();
    }

    @Test
    void aStoredIndexAnswersAlikeAndAnyDamageIsNoticed() throws IOException {
        var index = FuzzyIndex.of(
                rows("Zoë/Ray", "zoe ray", "", "Al"), new Normalization(false, false, true, false, "/"), TWO);
        var out = new ByteArrayOutputStream();
        index.write(out);
        assertThat(nearest(FuzzyIndex.read(new ByteArrayInputStream(out.toByteArray())), "Zoë/Ra", 3))
                .isNotEmpty()
                .isEqualTo(nearest(index, "Zoë/Ra", 3));
        for (int at = 0; at < out.size(); at++) {
            byte[] damaged = out.toByteArray();
            damaged[at] ^= 0x10;
            assertThatThrownBy(() -> FuzzyIndex.read(new ByteArrayInputStream(damaged)))
                    .isInstanceOf(IOException.class);
        }
    }

    private record Hit(int row, double similarity, double confidence) {}

    private static List<Hit> nearest(FuzzyIndex index, String text, int limit) {
        Matches matches = new Lookup(Policy.LEARNT, limit, 0.0, false, Decisions.NONE)
                .run(index, Rows.of(List.of(text)), Workers.of(1));
        return IntStream.range(0, matches.count(0))
                .mapToObj(rank ->
                        new Hit(matches.reference(0, rank), matches.similarity(0, rank), matches.confidence(0, rank)))
                .toList();
    }
}
