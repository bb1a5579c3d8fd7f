package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.metadata.RowCounts;

/** Rules whose subqueries, flags and row references could make one row's verdict depend on something else. */
class AwkwardRulesTest extends EngineTest {
    private static final String BY_CTID =
            "UPDATE stage.orders SET is_duplicate = 1 WHERE ctid NOT IN (SELECT min(ctid) FROM stage.orders GROUP BY id)";

    @Test
    void showsASubqueryTheSameRowsWhenTheStageIsCopied() {
        stage("id int", "(9), (9), (1), (2), (2), (3)");
        sql("DELETE FROM stage.orders WHERE id = 9; REVOKE UPDATE, DELETE, TRUNCATE ON stage.orders FROM CURRENT_USER");
        job("flag_stage = false");
        rule("D", "De_Dupe_Check", BY_CTID, "{}");
        publish();
        assertThat(passed("id")).containsExactly("1", "2", "3");
    }

    @Test
    void refusesACtidAloneOnAPartitionedStage() {
        sql(
                "CREATE TABLE stage.orders (id int) PARTITION BY LIST (id); CREATE TABLE stage.p PARTITION OF stage.orders DEFAULT");
        rule("D", "De_Dupe_Check", BY_CTID, "{}");
        assertThat(mistake()).contains("(tableoid, ctid)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "trim(v)::int NOT IN (SELECT id FROM stage.parent)",
                "stage.number(v) NOT IN (SELECT id FROM stage.parent)"
            })
    void runsASubqueryRowByRowOnlyNearTheRowThatRaises(String text) {
        stage("v text", "");
        sql("""
                INSERT INTO stage.orders SELECT CASE n WHEN 7000 THEN 'x' ELSE n::text END FROM generate_series(1, 9000) n;
                CREATE SEQUENCE stage.scans;
                CREATE VIEW stage.parent AS SELECT generate_series(2 + 0 * nextval('stage.scans'), 9000) AS id;
                CREATE FUNCTION stage.number(v text) RETURNS int LANGUAGE sql RETURN v::int""");
        condition("R", text);
        publish();
        assertThat(rejected("v")).containsExactly("1", "x");
        assertThat(Integer.parseInt(value("SELECT last_value FROM stage.scans")))
                .isLessThan(300);
    }

    @Test
    void failsRatherThanRejectEveryRowForOneValueInASubquery() {
        stage("v text", "('1'), ('secret')");
        condition("R", "v::int > 3 * (SELECT avg(v::int) FROM stage.orders)");
        assertThat(mistake()).contains("inside a subquery").doesNotContain("secret");
    }

    @Test
    void keepsTheFlagsOutOfAWholeRow() {
        stage("id int, note text", "(1, 'a'), (2, NULL)");
        condition("R", "NOT (orders IS NOT NULL) OR 1 / (id - 3) > 5");
        assertThat(publish().counts()).isEqualTo(publish().counts()).isEqualTo(new RowCounts(2, 1, 0));
    }

    @Test
    void takesASyntaxErrorInAValueForADataError() {
        stage("v text", "('a & b'), ('Jane Doe')");
        condition("R", "numnode(v::tsquery) > 5");
        publish();
        assertThat(rejected("v")).containsExactly("Jane Doe");
    }

    @Test
    void doesNotTakeAnotherTablesFlagsForItsOwn() {
        stage("k int, parent int", "(1, 1), (1, 2)");
        sql("CREATE TABLE stage.parent (id, dq_rule_id) AS VALUES (1, 'BAD'), (2, NULL)");
        condition("FK", "NOT EXISTS (SELECT FROM stage.parent p WHERE p.id = parent AND dq_rule_id IS NULL)");
        rule("D", "De_Dupe_Check", "{`keys`: [`k`]}");
        publish();
        assertThat(passed("parent")).containsExactly("2");
    }

    @Test
    void evaluatesFromLeftToRightPastASubquery() {
        stage("x text, y text", "('abc', 'b'), ('1', 'b')");
        condition("R", "x::int IN (SELECT generate_series(1, 3)) AND y = 'a'");
        publish();
        assertThat(rejected("x")).containsExactly("abc");
    }

    @Test
    void evaluatesACostlyTermBeforeACheaperSubquery() {
        stage("n int, code text", "(0, '7'), (1, '7')");
        condition("R", "10 / n + n + n + n > 2 AND code NOT IN (SELECT generate_series(7, 8)::text)");
        publish();
        assertThat(rejected("n")).containsExactly("0");
    }

    @Test
    void appliesWhereToBothSidesOfThePentahoFormAndTakesRecursion() {
        stage("id int, n int, w text", "(1, 1, '0'), (1, 2, '1'), (1, 3, '1'), (1, 4, 'x')");
        rule("D", "De_Dupe_Check", """
                WITH RECURSIVE one (n) AS (SELECT 1) UPDATE stage.orders a SET is_duplicate = 1
                FROM stage.orders b, one WHERE a.id = b.id AND a.n > b.n""", "{`where`: `orders.w::int = 1`}");
        publish();
        assertThat(rejected("n, is_duplicate")).containsExactly("3|1", "4|0");
    }

    @ParameterizedTest
    @CsvSource({"2 desc, column", "doc -> 'a', ordering operator"})
    void refusesAnOrderThatCannotOrder(String order, String message) {
        stage("id int, doc json", "(1, '{}')");
        rule("D", "De_Dupe_Check", "{`keys`: [`id`], `order_by`: `" + order + "`}");
        assertThat(mistake()).contains(message);
    }
}
