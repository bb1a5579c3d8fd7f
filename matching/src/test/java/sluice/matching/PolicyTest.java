package sluice.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static sluice.matching.Tables.TWO;
import static sluice.matching.Tables.groups;
import static sluice.matching.Tables.rows;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import sluice.matching.Policy.Rule;
import sluice.matching.Policy.Term;

class PolicyTest {
    private static DeDupe by(boolean overlapping, Rule... rules) {
        return new DeDupe(Normalization.DEFAULT, new Policy(List.of(rules)), null, overlapping, Decisions.NONE);
    }

    private static Rule only(Policy.Comparison comparison) {
        return new Rule("only", List.of(new Term(0, 1, 0, false, comparison)), 0.5);
    }

    @Test
    void aPrerequisiteMustBePresentAndEqual() {
        var rule = new Rule("name", List.of(Term.similar(0, 1), Term.prerequisite(1)), 0.8);
        assertThat(groups(
                        by(false, rule),
                        "Jon Smith|Leeds",
                        "John Smith|Leeds",
                        "John Smith|Leed",
                        "John Smith|",
                        "John Smith|"))
                .isEqualTo("[0, 1]");
    }

    @Test
    void anyRuleSufficesAndIsNamed() {
        DeDupe deDupe = by(
                false,
                new Rule("email", List.of(Term.prerequisite(0)), 1),
                new Rule("weighted", List.of(Term.similar(0, 1), Term.similar(1, 3)), 0.7));
        String[] lines = {"a@x|111", "a@x|222", "bob|333", "zed|333"};
        assertThat(groups(deDupe, lines)).isEqualTo("[0, 1][2, 3]");
        Explanation why = deDupe.run(rows(lines), TWO).explain(2, 3);
        assertThat(why.rule()).isEqualTo("weighted");
        assertThat(why.columns()).extracting(Explanation.Column::contribution).containsExactly(0.0, 0.75);
    }

    @Test
    void aColumnsMinimumOverridesTheScore() {
        var rule = new Rule(
                "r",
                List.of(new Term(0, 1, 0.9, false, new Policy.Similar(Policy.Numerals.NEITHER)), Term.similar(1, 9)),
                0.5);
        assertThat(groups(by(false, rule), "Ann|High St", "Bob|High St", "Ann|High Street"))
                .isEqualTo("[0, 2]");
    }

    @Test
    void numbersAndDatesHaveTolerances() {
        assertThat(groups(by(false, only(new Policy.NumberWithin(0.5, 0))), "99.8", "100.3", "-100", "101"))
                .isEqualTo("[0, 1]");
        assertThat(groups(by(false, only(new Policy.NumberWithin(0, 10))), "900", "1000", "1200"))
                .isEqualTo("[0, 1]");
        assertThat(groups(
                        by(false, only(new Policy.DateWithin(2))),
                        "2023-12-31",
                        "2024-01-02 10:00:00",
                        "2024-01-05",
                        "soon"))
                .isEqualTo("[0, 1]");
    }

    @Test
    void significantNumeralsMustAgree() {
        String[] lines = {"12 High Street", "13 High Street", "12 High St"};
        assertThat(groups(by(false, only(new Policy.Similar(Policy.Numerals.TRAILING))), lines))
                .isEqualTo("[0, 1, 2]");
        assertThat(groups(by(false, only(new Policy.Similar(Policy.Numerals.LEADING))), lines))
                .isEqualTo("[0, 2]");
    }

    @Test
    void overlappingClustersShareARow() {
        assertThat(groups(by(true, only(new Policy.NumberWithin(1, 0))), "1", "2", "3", "4", "5"))
                .isEqualTo("[0, 1, 2][2, 3, 4]");
    }

    @Test
    void aLookupFindsANearNumberThatSharesNoText() {
        var index = FuzzyIndex.of(
                IntStream.range(0, 3000).mapToObj(i -> String.valueOf(i * 100)).toList());
        Matches matches = new Lookup(
                        new Policy(List.of(only(new Policy.NumberWithin(1, 0)))), 5, null, false, Decisions.NONE)
                .run(index, rows("199999.5", "150"), TWO);
        assertThat(List.of(matches.count(0), matches.reference(0, 0), matches.count(1)))
                .containsExactly(1, 2000, 0);
    }
}
