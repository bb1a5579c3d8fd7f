package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.metadata.RowCounts;

class DeDupeTest extends EngineTest {

    @Test
    void findsNoDuplicatesAmongMissingOrRunTogetherKeys() {
        stage("a text, b text", "(NULL, '1'), (NULL, '1'), ('', '1'), ('', '1'), ('a', 'bc'), ('ab', 'c')");
        rule("D", "De_Dupe_Check", "{`keys`: [`a`, `b`]}");
        assertThat(publish().counts()).isEqualTo(new RowCounts(6, 0, 0));
    }

    @Test
    void groupsMissingKeysWhenAsked() {
        stage("a text, n int", "(NULL, 1), ('', 2), ('x', 3)");
        rule("D", "De_Dupe_Check", "{`keys`: [`a`], `nulls_equal`: true, `order_by`: `n`}");
        publish();
        assertThat(rejected("n, is_duplicate")).containsExactly("2|1");
    }

    @Test
    void keepsOneOfTwoRowsThatAreEqualInEveryColumn() {
        stage("id int, note text, doc json", "(1, NULL, '{}'), (1, NULL, '{}')");
        rule("D", "De_Dupe_Check", "{`keys`: [`id`, `doc`]}");
        assertThat(publish().counts()).isEqualTo(new RowCounts(2, 1, 1));
    }

    @Test
    void leavesRowsOutsideWhereAlone() {
        stage("id int, n int", "(1, 1), (1, 2), (1, 3)");
        rule("D", "De_Dupe_Check", "{`keys`: [`id`], `order_by`: `n`, `where`: `n > 1`}");
        publish();
        assertThat(passed("n")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"'';2", ", `order_by`: `n`;''", ", `order_by`: `n`, `prefer_passing`: true;2"})
    void prefersAPassingRowUnlessToldTheOrder(String more, String survivors) {
        stage("id int, n int", "(1, 1), (1, 2)");
        job("allow_empty = true");
        rule("D", "De_Dupe_Check", "{`keys`: [`id`]" + more + "}");
        condition("ONE", "n = 1");
        publish();
        assertThat(String.join(",", passed("n"))).isEqualTo(survivors);
    }

    @ParameterizedTest
    @CsvSource({"seen DESC, b", "seen, a", "seen DESC NULLS FIRST, NULL"})
    void sortsMissingValuesLastUnlessStated(String order, String survivor) {
        stage("id int, seen text", "(1, NULL), (1, 'a'), (1, 'b')");
        rule("D", "De_Dupe_Check", "{`keys`: [`id`], `order_by`: `" + order + "`}");
        publish();
        assertThat(passed("seen")).containsExactly(survivor);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(1, 'x'), (1, 'y')", "(1, 'y'), (1, 'x')"})
    void breaksTiesOnContent(String rows) {
        stage("id int, note text", rows);
        rule("D", "De_Dupe_Check", "{`keys`: [`id`]}");
        publish();
        assertThat(passed("note")).containsExactly("x");
    }

    @Test
    void rejectsARowWhoseOrderOrWhereRaises() {
        stage("id int, n text, w text", "(1, '10', '1'), (1, '9', '1'), (1, 'x', '1'), (2, 'y', '1'), (3, '3', 'z')");
        rule("D", "De_Dupe_Check", "{`keys`: [`id`], `order_by`: `n::int`, `where`: `w::int = 1`}");
        publish();
        assertThat(rejected("n, is_duplicate, dq_error IS NOT NULL")).containsExactly("10|1|f", "3|0|t", "x|0|t");
    }

    @Test
    void appliesEachRuleAmongTheEarlierOnesSurvivors() {
        stage("n int, a text, b text", "(1, 'x', 'p'), (2, 'x', 'q'), (3, 'y', 'q'), (4, 'z', 'q')");
        rule("D1", "De_Dupe_Check", "{`keys`: [`a`], `order_by`: `n`}");
        rule("D2", "De_Dupe_Check", "{`keys`: [`b`], `order_by`: `n`}");
        publish();
        assertThat(rejected("n, dq_rule_id")).containsExactly("2|D1", "4|D2");

        change("D2", """
                rule_params = '{}', dq_rule = 'UPDATE stage.orders o SET is_duplicate = 1
                WHERE EXISTS (SELECT FROM stage.orders p WHERE p.b = o.b AND p.n < o.n)'""");
        publish();
        assertThat(rejected("n, dq_rule_id")).containsExactly("2|D1", "4|D2");
    }

    @Test
    void onlyGroupsWhenItsSeverityIsWarn() {
        stage("id int, n int", "(1, 1), (1, 2)");
        rule("D", "De_Dupe_Check", "{`keys`: [`id`], `order_by`: `n`}");
        change("D", "severity = 'warn'");
        publish();
        assertThat(rows("SELECT n, dq_rule_id, dq_warning_id, is_duplicate FROM stage.orders ORDER BY n"))
                .containsExactly("1|NULL|NULL|0", "2|NULL|D|0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void letsARuleReadThisRunsDuplicates(boolean flagStage) {
        stage("id int, n text, is_duplicate int", "(1, '1', 1), (1, '2', 0), (1, 'x', 0)");
        job("flag_stage = " + flagStage);
        condition("A", "is_duplicate = 1 AND n::int > 0");
        rule("D", "De_Dupe_Check", "{`keys`: [`id`], `order_by`: `n`}");
        publish();
        assertThat(rejected("n, dq_rule_id")).containsExactly("2|A,D", "x|A,D");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE stage.orders a SET is_duplicate = 1 FROM stage.orders b WHERE a.id = b.id AND a.n > b.n;",
                "update stage.orders set IS_DUPLICATE=1 where n not in (select min(n) from stage.orders group by id)",
                "UPDATE stage.orders SET is_duplicate = 1 WHERE is_duplicate = 0 AND stage.orders.ctid IN (SELECT ctid FROM"
                        + " (SELECT ctid, row_number() OVER (PARTITION BY id ORDER BY n) r FROM stage.orders) t WHERE r > 1)",
                "WITH k AS (SELECT id, min(n) n FROM stage.orders GROUP BY id)"
                        + " UPDATE ONLY stage.orders AS o SET is_duplicate = 1 FROM k WHERE k.id = o.id AND o.n > k.n"
            })
    void readsThePentahoForm(String update) {
        stage("id int, n int", "(1, 1), (1, 2), (1, 3), (2, 4)");
        rule("D", "De_Dupe_Check", update, "{}");
        publish();
        assertThat(publish().counts()).isEqualTo(new RowCounts(4, 2, 2));
        assertThat(rejected("n, is_duplicate")).containsExactly("2|1", "3|1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE stage.orders SET n = 0 WHERE true",
                "UPDATE stage.orders SET is_duplicate = 1, n = 0 WHERE true",
                "UPDATE stage.other SET is_duplicate = 1 WHERE true",
                "UPDATE stage.orders SET is_duplicate = 1",
                "DELETE FROM stage.orders WHERE true",
                "WITH gone AS (DELETE FROM stage.other RETURNING 1) UPDATE stage.orders SET is_duplicate = 1 WHERE n = 0"
            })
    void refusesAStatementThatDoesAnythingElse(String update) {
        stage("n int", "(1)");
        sql("CREATE TABLE stage.other AS SELECT 0 AS is_duplicate");
        rule("D", "De_Dupe_Check", update, "{}");
        assertThat(mistake()).contains("Rule D");
        assertThat(value("SELECT * FROM stage.orders, stage.other")).isEqualTo("1|0");
    }
}
