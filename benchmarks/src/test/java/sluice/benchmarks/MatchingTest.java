package sluice.benchmarks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.matching.Clusters;
import sluice.matching.DeDupe;
import sluice.matching.FuzzyIndex;
import sluice.matching.Lookup;
import sluice.matching.Matches;
import sluice.matching.Normalization;
import sluice.matching.Workers;

/** Holds the matcher to its quality, on the public sets and on generated tables. */
class MatchingTest {
    private static PublicSets sets() {
        Path folder = Path.of(System.getProperty("sluice.root"), "../shared/data");
        assumeTrue(Files.isDirectory(folder), "the public data sets are not in ../shared/data");
        return new PublicSets(folder);
    }

    @ParameterizedTest
    @CsvSource({"historical_50k, 0.86", "febrl3, 0.998", "fodors_zagat, 0.95", "cora, 0.85"})
    void deDupesAPublicSet(String set, double f1) {
        assertThat(PublicSets.deDupe(sets().labelled(set)).f1()).isGreaterThanOrEqualTo(f1);
    }

    @ParameterizedTest
    @CsvSource({"febrl4, 0.998", "dblp_acm, 0.98"})
    void looksUpAPublicSet(String set, double f1) {
        assertThat(sets().lookup(set).f1()).isGreaterThanOrEqualTo(f1);
    }

    @Test
    void findsTheBestCandidateInOneColumn() {
        PublicSets sets = sets();
        assertThat(sets.autofjSets().stream()
                        .mapToDouble(sets::topOne)
                        .average()
                        .orElseThrow())
                .isGreaterThanOrEqualTo(0.75);
    }

    @ParameterizedTest
    @ValueSource(strings = {"historical_50k", "febrl3", "fodors_zagat"})
    void sparesOneMemberOfEachCluster(String set) {
        assertSpared(PublicSets.onePerEntity(sets().labelled(set)));
    }

    @Test
    void sparesStrangersHouseholdsAndProducts() {
        var people = new People(7);
        for (int size : new int[] {10, 100, 5000}) {
            for (List<String[]> table :
                    List.of(people.table(size, 0, 0).rows(), people.households(size), people.products(size))) {
                assertSpared(table);
                assertSpared(PublicSets.select(table, 0, 1));
                assertSpared(PublicSets.select(table, 0, 1, 3, 4));
            }
        }
    }

    private static void assertSpared(List<String[]> table) {
        assertThat(PublicSets.flagged(table) * 1000).isLessThan(table.size());
    }

    @Property(seed = "1", tries = 8)
    void neitherRowOrderNorThreadsChangeTheResult(@ForAll long seed, @ForAll @IntRange(min = 1, max = 10) int columns) {
        List<String[]> table = PublicSets.select(
                new People(seed).mixed(1500, 0.1, 0.5, 0.3).rows(),
                IntStream.range(0, columns).toArray());
        List<String[]> reference = new ArrayList<>(table.subList(0, 1000));
        List<String[]> input = new ArrayList<>(table.subList(1000, 1500));
        List<String[]> all = new ArrayList<>(table);
        List<String> before = outcome(all, reference, input, Workers.of(1));
        Stream.of(all, reference, input).forEach(rows -> Collections.shuffle(rows, new Random(seed)));
        assertThat(outcome(all, reference, input, Workers.of(3))).isNotEmpty().isEqualTo(before);
    }

    /** In terms of values, so that equal rows may stand for each other. */
    private static List<String> outcome(
            List<String[]> all, List<String[]> reference, List<String[]> input, Workers workers) {
        Clusters clusters = DeDupe.DEFAULT.run(PublicSets.rows(all), workers);
        Matches matches = Lookup.DEFAULT.run(
                FuzzyIndex.of(PublicSets.rows(reference), Normalization.DEFAULT, workers),
                PublicSets.rows(input),
                workers);
        return Stream.concat(
                        IntStream.range(0, clusters.count())
                                .mapToObj(cluster -> Arrays.stream(clusters.members(cluster))
                                        .mapToObj(row -> Arrays.toString(all.get(row)))
                                        .sorted()
                                        .collect(joining())),
                        IntStream.range(0, input.size())
                                .filter(row -> matches.count(row) > 0)
                                .mapToObj(row -> Arrays.toString(input.get(row))
                                        + matches.explain(row, 0)
                                        + matches.confidence(row, 0)))
                .sorted()
                .toList();
    }
}
