package sluice.engine.fuzzy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.engine.EngineTest;
import sluice.engine.RunReport;

class FuzzyDeDupeTest extends EngineTest {
    private static final String COLUMNS = "id int, name text, phone text";
    private static final String ROWS = """
            (10, 'Harbour Freight', NULL), (9, 'HARBOUR FREIGHT', '555'), (11, 'harbour-freight', '777'),
            (20, 'Northern Mills', '1'), (30, NULL, '2'), (31, NULL, '3')""";

    private void deDupe(String more) {
        rule("DUP", "Fuzzy_De_Dupe", "{`key`: `id`, `columns`: [`name`], `min_similarity`: 0.9" + more + "}");
    }

    private List<String> groups() {
        return rows(
                "SELECT key_in, key_out FROM dq.fuzzy_groups WHERE run_id = (SELECT max(run_id) FROM dq.runs) ORDER BY 1, 2");
    }

    private void decide(String key, String other, String verdict) {
        new Decision("DUP", key, other, verdict, "checked", null).save(engine.database());
    }

    @Test
    void tiesGoToTheLowestKeyInItsOwnOrderAndEverythingIsOnRecord() {
        stage(COLUMNS, ROWS);
        deDupe(", `survivor`: `longest`");
        RunReport report = publish();
        assertThat(rejected("id, is_duplicate, dq_rule_id")).containsExactly("10|1|DUP", "11|1|DUP");
        assertThat(groups()).containsExactly("10|9", "11|9", "9|9");
        assertThat(rows("SELECT key_in, column_name, similarity FROM dq.fuzzy_explanations WHERE run_id = "
                        + report.runId()))
                .containsExactly("10|name|1.00", "11|name|1.00");
        assertThat(report.published().notices())
                .contains("DUP: 3 matched, 3 unmatched; groups: 1, of 3 to 3 rows, mean 3.00.");
    }

    @Test
    void aPassingRowSurvivesAndOnlyPassingRowsGiveGoldenValues() {
        stage(COLUMNS, ROWS);
        condition("BAD", "id = 9");
        deDupe(", `survivor`: `longest`, `golden`: {`phone`: `first_present`}, `group_column`: `Party ID`");
        publish();
        assertThat(passed("id, phone, \"Party ID\"")).containsExactly("10|777|10", "20|1|20", "30|2|30", "31|3|31");
        assertThat(value("SELECT phone FROM stage.orders WHERE id = 10")).isEqualTo("NULL");
    }

    @Test
    void aWarnRuleOnlyGroupsWithinItsWhereAndAmongEarlierSurvivors() {
        stage(COLUMNS, ROWS + ", (12, 'Harbour Freight', '777')");
        rule("A", "De_Dupe_Check", "{`keys`: [`phone`], `order_by`: `id`}");
        deDupe(", `survivor`: `longest`, `group_column`: `household`, `where`: `id > 9`");
        change("DUP", "severity = 'warn'");
        publish();
        assertThat(passed("id, household")).contains("10|10", "11|10", "9|9");
        assertThat(groups()).containsExactly("10|10", "11|10");
        assertThat(rows("SELECT id, is_duplicate FROM stage.orders WHERE dq_warning_id = 'DUP'"))
                .containsExactly("11|0");
    }

    @Test
    void aMemberWhoseOrderRaisesBreaksTheRuleAndALoneRowDoesNot() {
        stage(COLUMNS, "(1, 'Acme', '5'), (2, 'Acme', 'x'), (3, 'Acme', '7'), (4, 'Zenith', 'y')");
        deDupe(", `order_by`: `phone::int DESC`");
        publish();
        assertThat(rejected("id, dq_rule_id, dq_error IS NULL")).containsExactly("1|DUP|t", "2|DUP|f");
    }

    @Test
    void awkwardKeysSurviveTheRoundTripAndRepeatedOnesTieOnContent() {
        String key = "E'a\\t\\n\\\\N\"{,é'";
        for (String zeniths : List.of(
                "(NULL, 'Zenith', 'a'), (NULL, 'Zenith', 'b')", "(NULL, 'Zenith', 'b'), (NULL, 'Zenith', 'a')")) {
            reset();
            stage(
                    "id text, name text, phone text",
                    "(" + key + ", E'Acme\\tLtd', '1'), ('z', E'Acme\\nLtd', '2'), " + zeniths);
            deDupe(", `survivor`: `longest`");
            RunReport report = publish();
            assertThat(passed("phone")).containsExactly("1", "a");
            assertThat(value("SELECT count(*) FROM dq.fuzzy_groups WHERE key_out = " + key + " AND run_id = "
                            + report.runId()))
                    .isEqualTo("2");
            assertThat(report.published().notices()).anyMatch(notice -> notice.contains("NULL or repeated in 2"));
        }
    }

    @Test
    void partitionedAndViewStagesAreMatchedAcrossTheirParts() {
        sql("""
                CREATE TABLE stage.orders (id int, name text, phone text) PARTITION BY RANGE (id);
                CREATE TABLE stage.low PARTITION OF stage.orders FOR VALUES FROM (0) TO (10);
                CREATE TABLE stage.high PARTITION OF stage.orders DEFAULT;
                INSERT INTO stage.orders VALUES""" + ROWS);
        deDupe(", `order_by`: `id DESC`, `golden`: {`phone`: `survivor`}, `group_column`: `party`");
        publish();
        assertThat(rejected("id")).containsExactly("10", "9");
        sql(
                "ALTER TABLE stage.orders RENAME TO base; CREATE VIEW stage.orders AS SELECT id, name, phone FROM stage.base WHERE id < 11");
        job("flag_stage = false");
        publish();
        assertThat(passed("id, party")).containsExactly("10|10");
    }

    @Test
    void decisionsFollowValuesIntoABatchWithOtherKeysUntilTheyAreForgotten() {
        stage(COLUMNS, "(1, 'Acme Ltd', ''), (2, 'ACME LTD', ''), (3, 'Zenith', ''), (4, 'Apex', '')");
        deDupe(", `order_by`: `id`");
        publish();
        decide("1", "2", "not_same");
        decide("4", "3", "same");
        reload("(1, 'Zenith', ''), (2, 'Apex', ''), (3, 'Acme Ltd', ''), (4, 'ACME LTD', '')");
        publish();
        assertThat(groups()).containsExactly("1|1", "2|1");
        decide("4", "3", "forget");
        decide("1", "2", "forget");
        publish();
        assertThat(groups()).containsExactly("3|3", "4|3");
        assertThatThrownBy(() -> decide("1", "99", "same")).hasMessageContaining("no row with key 99");
    }

    @Test
    void aReplayKeepsThePublishedRowAndReleasesOnlyWhatAStewardHasParted() {
        stage(COLUMNS, "(1, 'Twin Lakes', NULL), (2, 'Twin Lakes', 'b')");
        rule("HAS", "Not_Null", "{`columns`: [`phone`]}");
        deDupe(", `golden`: {`phone`: `longest`}");
        publish();
        correct("id = 1", "{`phone`: `longer`}");
        assertThat(replay().counts().passed()).isZero();
        assertThat(groups()).containsExactly("1|2", "2|2");
        decide("1", "2", "not_same");
        replay();
        assertThat(passed("id, phone")).containsExactly("1|longer", "2|b");
    }

    @Test
    void aSensitiveKeyStaysOffTheRecord() {
        stage(COLUMNS, ROWS);
        job("sensitive_columns = '{id}'");
        deDupe("");
        long run = publish().runId();
        assertThat(groups()).containsExactly("***|***", "***|***", "***|***");
        assertThat(rows("SELECT FROM dq.fuzzy_fingerprints WHERE run_id = " + run))
                .isEmpty();
    }

    @Test
    void aPolicyMatchesByAnyOfItsRulesWithinItsTolerances() {
        stage("id int, name text, born date, paid numeric", """
                (1, 'Ann Lee', '1980-01-01', 100), (2, 'Ann Lee', '1980-01-03', 500), (3, 'Ann Lee', '1990-01-01', 900),
                (4, 'Bo Chan', '1970-01-01', 200), (5, 'Bo Chan', '1975-01-01', 201)""");
        rule("DUP", "Fuzzy_De_Dupe", """
                {`key`: `id`, `columns`: [`name`, `born`, `paid`], `order_by`: `id`, `policy`: [
                  {`name`: `birth`, `columns`: {`name`: {`prerequisite`: true}, `born`: {`within_days`: 2}}},
                  {`name`: `sum`, `min_score`: 1, `columns`: {`name`: {`exact`: true}, `paid`: {`within_percent`: 1}}}]}""");
        long run = publish().runId();
        assertThat(rows("SELECT key_in, policy_rule FROM dq.fuzzy_groups WHERE key_in <> key_out AND run_id = " + run))
                .containsExactly("2|birth", "5|sum");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            `policy`: [{`columns`: {`name`: {`wieght`: 1}}}]                    | Did you mean weight
            `policy`: [{`columns`: {`phone`: {}}}]                              | Add it to the parameter columns
            `policy`: [{`min_score`: 80, `columns`: {`name`: {}}}]              | from 0 to 1, not 80
            `policy`: [{`columns`: {`name`: {`exact`: true, `within`: 1}}}]     | only one of
            `golden`: {`phone`: `best`}                                         | must be one of survivor
            `group_column`: `name`                                              | would overwrite name
            `survivor`: `pivot`, `order_by`: `id`                               | not both
            `order_by`: `missing`                                               | does not exist
            """)
    void aWrongParameterIsExplained(String parameter, String message) {
        stage(COLUMNS, ROWS);
        rule("DUP", "Fuzzy_De_Dupe", "{`key`: `id`, `columns`: [`name`], " + parameter + "}");
        assertThat(mistake()).contains("DUP", message);
    }

    @Test
    void aRuleWaitsForMemoryThatAnotherHoldsAndIsRefusedWhatThereIsNot() {
        long most = Runtime.getRuntime().maxMemory() * 2 / 3;
        Heap.spend(
                "A",
                most,
                () -> false,
                () -> assertThatThrownBy(() -> Heap.spend("B", most, () -> true, () -> {}))
                        .isInstanceOf(java.util.concurrent.CancellationException.class));
        assertThatThrownBy(() -> Heap.spend("B", 2 * most, () -> false, () -> {}))
                .hasMessageContainingAll("Rule B needs", "SLUICE_JAVA_OPTS=-Xmx");
    }
}
