package sluice.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sluice.matching.Tables.TWO;
import static sluice.matching.Tables.groups;
import static sluice.matching.Tables.rows;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.matching.Decisions.Pair;

class DeDupeTest {
    private static final String[] SMITHS = {
        "Jon Smith|12 High St", "John Smith|12 High Street", "JOHN SMITH|12 High Street.", "Mary Jones|4 Mill Lane"
    };

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            Jon Smith|12 High St;John Smith|12 High Street;Mary Jones|4 Mill Lane      => [0, 1]
            Jon Smith;Mary Jones;John Smith;Smith, John                                => [0, 2, 3]
            Acme Corp;Acme Corporation;Globex;Initech                                  => [0, 1]
            Acme Ltd|Leeds;Acme|Leeds;Globex Inc|York                                  => [0, 1]
            Zoë Müller|Köln;ＺＯＥ MULLER|Koln;Eva Roth|Bonn                            => [0, 1]
            Ann|Fairley|1980-01-02;Fairley|Ann|1980-01-02;Bob|Ray|1975-05-06           => [0, 1]
            Ann Lee|al@x.org|Ely|555 0101;Ann Lee|al@x.org|Ely|777 9876;Bo|b@y.org|Rye|1 => [0, 1]
            Al|Ray|Ely|1980-01-02;Al|Ray|Ely|1955-07-19;Bo|Lin|Rye|1971-03-04         => ''
            Ann Lee;Ann Lee;Ann Lee                                                    => [0, 1, 2]
            John Smith|12 High St|Leeds;Mary Smith|12 High St|Leeds;Al Ray|4 Elm Rd|Ely => ''
            John Smith|London;John Smith|Paris;Al Brown|Rome                           => ''
            Iran;Iraq;Austria;Australia;Iceland;Ireland                                => ''
            Customer 1|c1@x.org;Customer 2|c2@x.org;Customer 3|c3@x.org                => ''
            A-1001;A-1002;A-1003                                                       => ''
            -15;15;1.5                                                                 => ''
            n/a|0000|1900-01-01;n/a|0000|1900-01-01;||;||;Al Ray|5551|1970-02-03       => ''
            ||f;||f;Al Ray|12 High St|m;Eva Roth|4 Elm Rd|f;Bo Lin|9 Oak Way|m         => ''
            """)
    void judgesATinyTable(String table, String expected) {
        assertThat(groups(DeDupe.DEFAULT, table.split(";", -1))).isEqualTo(expected);
    }

    @Test
    void keepsAHouseholdApartBesideRealDuplicates() {
        assertThat(groups(
                        DeDupe.DEFAULT,
                        "Jon Smith|12 High St",
                        "John Smith|12 High Street",
                        "Mary Smith|12 High Street",
                        "Peter Brown|4 Mill Lane",
                        "Petre Brown|4 Mill Ln",
                        "Eva Roth|9 Oak Way",
                        "Eva Rothe|9 Oak Way"))
                .isEqualTo("[0, 1][3, 4][5, 6]");
    }

    @Test
    void aRowThatFitsTwoPeopleDoesNotChainThem() {
        assertThat(groups(
                        DeDupe.DEFAULT,
                        "John|Fairley|1950-03-04|12 High St",
                        "Mary|Fairley|1987-11-29|12 High St",
                        "|Fairley||12 High St"))
                .isIn("[0, 2]", "[1, 2]");
    }

    @Test
    void takesAnEmptyTable() {
        assertThat(DeDupe.DEFAULT.run(Rows.builder(2).build(), TWO).statistics())
                .isEqualTo(new Clusters.Statistics(0, 0, 0, 0, 0, 0));
    }

    @Test
    void obeysStewardsEvenOverEqualRows() {
        assertThat(groups(deciding(List.of(new Pair(3, 0)), List.of()), SMITHS)).isEqualTo("[0, 1, 2, 3]");
        assertThat(groups(deciding(List.of(), List.of(new Pair(1, 2))), SMITHS)).isEqualTo("[0, 1]");
        assertThat(groups(deciding(List.of(new Pair(0, 3), new Pair(1, 3)), List.of(new Pair(0, 1))), SMITHS))
                .isEqualTo("[0, 3][1, 2]");
    }

    private static DeDupe deciding(List<Pair> same, List<Pair> different) {
        return new DeDupe(Normalization.DEFAULT, Policy.LEARNT, null, false, new Decisions(same, different));
    }

    @Test
    void aThresholdReplacesTheJudgement() {
        assertThat(groups(new DeDupe(Normalization.DEFAULT, Policy.LEARNT, 1.0, false, Decisions.NONE), SMITHS))
                .isEqualTo("[1, 2]");
        assertThat(groups(
                        new DeDupe(Normalization.DEFAULT, Policy.LEARNT, 0.7, false, Decisions.NONE),
                        "Iran",
                        "Iraq",
                        "Peru"))
                .isEqualTo("[0, 1]");
    }

    @Test
    void explainsAndCounts() {
        Clusters clusters = DeDupe.DEFAULT.run(rows(SMITHS), TWO);
        assertThat(clusters.statistics()).isEqualTo(new Clusters.Statistics(3, 1, 1, 3, 3, 3));
        assertThat(clusters.pivot(0)).isEqualTo(1);
        assertThat(clusters.score(2, 1)).isEqualTo(1);
        assertThat(clusters.score(0, 1)).isStrictlyBetween(0.8, 1.0);
        assertThat(clusters.explain(0, 1).columns()).hasSize(2).allMatch(column -> column.contribution() > 0);
        assertThat(clusters.explain(0, 3).columns()).hasSize(2).allMatch(column -> column.contribution() < 0);
    }

    @Test
    void advisesOnUselessColumnsAndIgnoresADefault() {
        var random = new Random(1);
        String[] lines = IntStream.range(0, 400)
                .mapToObj(i ->
                        Long.toString(random.nextLong(), 36) + "|n/a|uk|" + (i < 200 ? "555 0100" : random.nextInt()))
                .toArray(String[]::new);
        Clusters clusters = DeDupe.DEFAULT.run(rows(lines), TWO);
        assertThat(clusters.advice())
                .extracting(Advice::kind)
                .containsExactly(Advice.Kind.EMPTY, Advice.Kind.CONSTANT, Advice.Kind.PLACEHOLDERS);
        assertThat(clusters.explain(0, 1).columns().get(3).missing()).isTrue();
    }

    @Test
    void stopsWhenCancelled() {
        assertThatThrownBy(() -> DeDupe.DEFAULT.run(rows(SMITHS), new Workers(2, () -> true)))
                .isInstanceOf(CancellationException.class);
    }
}
