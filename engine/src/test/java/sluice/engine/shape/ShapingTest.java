package sluice.engine.shape;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.engine.EngineTest;
import sluice.engine.authoring.Checker;
import sluice.engine.plan.Finding;
import sluice.metadata.RowCounts;

class ShapingTest extends EngineTest {
    private void derive(String id, String column, String expression) {
        rule(id, "Derived_Column", expression, "{`column`: `" + column + "`}");
    }

    @Test
    void eachStepSeesTheLastAndChecksSeeThemAllWhileSourceValuesStay() {
        stage("id text, quantity text", "(' a', '2'), ('A ', '3'), ('b', 'two'), ('c', '400'), ('d', NULL)");
        derive("S1", "ID", "upper(btrim(id))");
        derive("S2", "quantity", "quantity::int");
        derive("S3", "twice", "quantity * 2");
        condition("BIG", "twice > 500");
        rule("DUP", "De_Dupe_Check", "{`keys`: [`id`], `order_by`: `twice`}");
        for (int turn = 0; turn < 2; turn++) {
            publish();
            assertThat(passed("*")).containsExactly("A|2|4", "D|NULL|NULL");
            assertThat(rejected("id, quantity, dq_rule_id, dq_error"))
                    .containsExactly(
                            "A |3|DUP|NULL",
                            "b|two|S2|S2: invalid input syntax for type integer: \"two\"",
                            "c|400|BIG|NULL");
        }
        assertThat(rows("SELECT id FROM stage.orders WHERE dq_rule_id IS NULL ORDER BY 1"))
                .containsExactly(" a", "d");
        assertThat(value("SELECT DISTINCT column_names FROM dq.rule_results WHERE dq_rule_id = 'BIG'"))
                .isEqualTo("{quantity}");
    }

    @Test
    void aSubqueryOnTheStageSeesSourceValuesAndWhereKeepsTheOldValue() {
        stage("id text", "('a'), ('b')");
        rule("S", "Derived_Column", "upper(id)", "{`column`: `id`, `where`: `id = 'a'`}");
        condition("KEPT", "EXISTS (SELECT FROM stage.orders o WHERE o.id = orders.id)");
        publish();
        assertThat(passed("id")).containsExactly("A");
    }

    @Test
    void aLargePartitionedStageIsShapedAndLeavesNoTableBehind() {
        sql("""
                CREATE TABLE stage.orders (id int, quantity text) PARTITION BY HASH (id);
                CREATE TABLE stage.even PARTITION OF stage.orders FOR VALUES WITH (MODULUS 2, REMAINDER 0);
                CREATE TABLE stage.odd PARTITION OF stage.orders FOR VALUES WITH (MODULUS 2, REMAINDER 1);
                INSERT INTO stage.orders SELECT n, CASE WHEN n % 30000 = 0 THEN 'x' ELSE n::text END FROM generate_series(1, 120000) n""");
        derive("S", "quantity", "quantity::int");
        rule("W", "Range", "{`column`: `quantity`, `min`: 3}");
        change("W", "severity = 'warn'");
        assertThat(publish().counts().rejected()).isEqualTo(4);
        assertThat(value("SELECT count(*) FROM stage.orders_dq WHERE quantity = id"))
                .isEqualTo("119996");
        assertThat(rows("SELECT relname FROM pg_class WHERE relname LIKE 'sluice%'"))
                .isEmpty();
    }

    @Test
    void aVolatileValueIsTheSameForChecksAndLoadAndDoesNotMakeARepeatNew() {
        stage("id text", "('a'), ('b')");
        derive("S1", "token", "gen_random_uuid()");
        derive("S2", "id", "id || token");
        job("load_params = '{\"table\": \"stage.dw\"}'");
        publish();
        assertThat(rows("SELECT * FROM stage.dw WHERE id LIKE '_' || token ORDER BY 1"))
                .isEqualTo(passed("*"))
                .hasSize(2);
        publish();
        assertThat(rows("TABLE stage.dw")).hasSize(2);
    }

    @Test
    void aReplayShapesTheCorrectedRowAndKnowsItsDuplicateByTheShapedKey() {
        stage("id text, quantity text", "('a', '1'), ('b', 'two'), ('c', 'x'), ('d', 'y')");
        derive("S1", "id", "upper(id)");
        derive("S2", "quantity", "quantity::int");
        rule("DUP", "De_Dupe_Check", "{`keys`: [`id`]}");
        condition("HIGH", "quantity > 10 * (SELECT min(length(quantity::text)) FROM stage.orders)");
        job("load_params = '{\"table\": \"stage.dw\", \"mode\": \"upsert\", \"keys\": [\"id\"]}'");
        publish();
        correct("id = 'b'", "{`quantity`: 2}");
        correct("id = 'c'", "{`id`: `a`, `quantity`: 3}");
        assertThat(replay().counts()).isEqualTo(new RowCounts(3, 2, 0));
        assertThat(rows("TABLE stage.dw ORDER BY 1")).isEqualTo(passed("*")).containsExactly("A|1", "B|2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            total        | nope + 1              | column "nope" does not exist
            total        | generate_series(1, 2) | stage_query can use them
            is_duplicate | 1                     | cannot be called "is_duplicate"
            """)
    void aMistakeIsNamed(String column, String expression, String message) {
        stage("id text", "('a')");
        derive("S", column, expression);
        assertThat(mistake()).contains("Rule S", message);
    }

    @Test
    void aReplaceDeletesNothingWhileARejectedRowsKeyIsUnknown() {
        stage("id text", "('1'), ('2x')");
        sql("CREATE TABLE stage.dw (key text PRIMARY KEY); INSERT INTO stage.dw VALUES ('K2')");
        derive("S1", "id", "id::int");
        derive("S2", "key", "'K' || id");
        job("load_params = '{\"table\": \"stage.dw\", \"mode\": \"replace\"}'");
        assertThat(publish().notices()).anyMatch(notice -> notice.contains("nothing was deleted"));
        assertThat(rows("TABLE stage.dw ORDER BY 1")).containsExactly("K1", "K2");
    }

    @Test
    void theWholeRowHasOnlyItsOwnColumnsAndInheritsTheirSensitivity() {
        stage("id text, card text", "('a', '4111')");
        derive("S1", "id", "upper(id)");
        derive("S2", "whole", "orders::text");
        condition("WIDE", "(SELECT count(*) FROM jsonb_object_keys(to_jsonb(orders))) <> 3");
        publish();
        assertThat(passed("whole")).containsExactly("(A,4111)");
        assertThat(value("SELECT column_names FROM dq.rule_results WHERE dq_rule_id = 'S2'"))
                .isEqualTo("{id,card}");
    }

    @Test
    void aMappedColumnKeepsItsCollation() {
        stage("id text COLLATE \"POSIX\"", "('é')");
        rule("S", "Character_Map", "{`column`: `id`, `map`: [`upper`]}");
        publish();
        assertThat(passed("id, pg_collation_for(id)")).containsExactly("É|\"POSIX\"");
    }

    @Test
    void aRulesExamplesAreShapedFirst() {
        stage("quantity text", "");
        derive("S", "amount", "quantity::int");
        rule("A", "Range", "{`column`: `amount`, `min`: 5}");
        change(
                "A",
                "examples = '{\"pass\": [{\"quantity\": \"5\"}, {\"quantity\": \"3\"}], \"fail\": [{\"quantity\": \"2\"}]}'");
        assertThat(new Checker(engine, Map.of()).job("orders").findings())
                .filteredOn(Finding::error)
                .map(Finding::message)
                .containsExactly("Example {\"quantity\":\"3\"} should pass, but fails.");
    }
}
