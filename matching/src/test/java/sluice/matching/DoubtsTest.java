package sluice.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static sluice.matching.Tables.TWO;
import static sluice.matching.Tables.groups;
import static sluice.matching.Tables.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables with too little in them to learn from. */
class DoubtsTest {
    private static final FuzzyIndex STAFF = index(
            "Helen Forsyth|Perth", "Tim Okafor|Derry", "Ingrid Bauer|Truro", "Carlos Medina|Wells", "Yuki Mori|Ripon");
    private static final FuzzyIndex PLACES =
            index("West Virginia", "Kent", "Columbia", "Tasmania", "Bavaria", "New South Wales", "Andalusia");

    private static FuzzyIndex index(String... lines) {
        return FuzzyIndex.of(rows(lines), Normalization.DEFAULT, TWO);
    }

    private static Matches lookUp(FuzzyIndex index, int most, @Nullable Double least, String... lines) {
        return new Lookup(Policy.LEARNT, most, least, false, Decisions.NONE).run(index, rows(lines), TWO);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            Gel Pen Fine Red|Pilot|2;Gel Pen Fine Green|Pilot|2                => ''
            Work Gloves Size S|Uvex|9;Work Gloves Size M|Uvex|9                => ''
            Oat Milk 1l|Alpro|3;Oat Milk Barista 1l|Alpro|3                    => ''
            Pencil HB 12 pack|Lyra|4;Pencil B 12 pack|Lyra|4                   => ''
            Steel Kettle 2l|Tefal|30;Steel Ketle 2l|Tefal|30                   => [0, 1]
            Gabriel Rossi|8 Weir Lane|Ely;Gabrielle Rossi|8 Weir Lane|Ely      => ''
            Tim Okafor|8 Weir Lane|Ely;Tom Okafor|8 Weir Lane|Ely              => ''
            Tim Okafor|8 Weir Lane|1984-06-02;Tin Okafor|8 Weir Ln|1984-06-02  => [0, 1]
            Helen Forsyth|8 Weir Lane|Ely;Helen Forsith|8 Weir Ln|Ely          => [0, 1]
            Helen Forsyth|hf@mail.org|Truro;||Truro                            => ''
            """)
    void tellsAVariantFromASlip(String pair, String expected) {
        String others = ";Desk Lamp with Clamp|Ikea|25;Garden Hose Reel|Hozelock|41";
        assertThat(groups(DeDupe.DEFAULT, (pair + others).split(";"))).isEqualTo(expected);
    }

    @Test
    void aSharedTownDoesNotOutweighAnotherName() {
        List<String> firms =
                new ArrayList<>(List.of("Baxter Foods Ltd|Milton Keynes", "Crown Paints Ltd|Milton Keynes"));
        for (String firm :
                "Ashby Tools|Ely,Dunmore Glass|Rye,Everest Print|Ayr,Finch Motors|Looe,Galway Wool|Diss".split(",")) {
            firms.addAll(List.of(firm, firm.replace("|", " Ltd|"), firm.replace("|", " Limited|")));
        }
        Clusters clusters = DeDupe.DEFAULT.run(rows(firms.toArray(String[]::new)), TWO);
        assertThat(clusters.statistics()).isEqualTo(new Clusters.Statistics(15, 2, 5, 3, 3, 3));
        assertThat(clusters.explain(0, 1).columns().get(1).contribution()).isLessThan(6);
    }

    @ParameterizedTest
    @CsvSource({"|Perth", "Tom Okafor|Derry", "Greta Bauer|Truro", "Paul Stone|Wells"})
    void aStrangerIsNotOnTheStaff(String row) {
        assertThat(lookUp(STAFF, 1, null, row).matched()).isZero();
        assertThat(lookUp(STAFF, 1, 0.0, row).confidence(0, 0)).isLessThan(0.5f);
    }

    @Test
    void aMissingColumnLowersTheSimilarity() {
        assertThat(lookUp(STAFF, 1, 0.0, "|Perth").similarity(0, 0)).isLessThan(0.6f);
    }

    @ParameterizedTest
    @CsvSource({
        "East Virginia, 0",
        "Gent, 0",
        "South Wales, 0",
        "Batavia, 0",
        "Tasmnia, 1",
        "Bavaira, 1",
        "West Virgina, 1"
    })
    void anAbsentPlaceIsNotItsNeighbour(String place, int count) {
        Matches matches = lookUp(PLACES, 1, null, place);
        assertThat(matches.count(0)).isEqualTo(count);
        assertThat(lookUp(PLACES, 1, 0.0, place).confidence(0, 0)).isLessThan(count == 0 ? 0.5f : 0.99f);
    }

    @Test
    void aTieIsNoMatchUnlessItsRowsAreEqualOrAllAreAskedFor() {
        FuzzyIndex twins = index("Marian Holt", "Marion Holt", "Ed Fry", "Ed Fry", "Ed Fry");
        assertThat(lookUp(twins, 1, null, "Marin Holt").matched()).isZero();
        assertThat(lookUp(twins, 2, null, "Marin Holt").count(0)).isEqualTo(2);
        assertThat(lookUp(twins, 1, null, "Ed Fry").matched()).isOne();
    }

    @Test
    void findsTyposOfCommonNames() {
        var random = new Random(3);
        List<String> surnames = Stream.generate(() -> word(random)).limit(25).toList();
        List<String> given = Stream.generate(() -> word(random)).limit(25).toList();
        List<String> people = new ArrayList<>(IntStream.range(0, 200)
                .mapToObj(i -> given.get(i % 25) + " " + surnames.get((i + i / 25) % 25) + "|town" + random.nextInt(6))
                .toList());
        for (int i = 0; i < 30; i++) {
            people.add(new StringBuilder(people.get(i)).deleteCharAt(8 + i % 4).toString());
        }
        Clusters clusters = DeDupe.DEFAULT.run(rows(people.toArray(String[]::new)), TWO);
        assertThat(IntStream.range(0, clusters.count()).mapToObj(clusters::members))
                .hasSizeGreaterThanOrEqualTo(27)
                .allMatch(members -> members.length == 2 && members[1] == members[0] + 200);
    }

    private static String word(Random random) {
        return new String(random.ints(6, 'a', 'z' + 1).toArray(), 0, 6);
    }

    @Test
    void saysWhenItGuessesOrHoldsBack() {
        assertThat(lookUp(STAFF, 1, null, "Helen Forsyth|Perth").advice()).isEmpty();
        assertThat(lookUp(STAFF, 1, 0.8, "Helen Forsth|Perth").advice()).isEmpty();
        assertThat(lookUp(STAFF, 1, null, "Helen Forsth|Perth", "Tom Okafor|Derry")
                        .advice())
                .extracting(Advice::kind)
                .containsExactly(Advice.Kind.PRIORS, Advice.Kind.CLOSE_PAIRS);
        String[] lines = {"Tim Okafor|Derry", "Tom Okafor|Derry", "Yuki Mori|Ripon"};
        String message = DeDupe.DEFAULT.run(rows(lines), TWO).advice().get(0).message();
        double advised = Double.parseDouble(message.replaceAll(".*min_similarity to (.*)\\.", "$1"));
        assertThat(groups(new DeDupe(Normalization.DEFAULT, Policy.LEARNT, advised, false, Decisions.NONE), lines))
                .isEqualTo("[0, 1]");
    }
}
