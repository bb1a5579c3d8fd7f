package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the examples of the rules over several rows cannot show: partitions, de-dupe rules and the record. */
class SetRulesTest extends EngineTest {

    private void assertFlags(String rule, String definition) {
        List<String> expected = rows("SELECT id FROM stage.orders a WHERE " + definition + " ORDER BY id");
        assertThat(expected).as(rule).isNotEmpty().hasSizeLessThan(300);
        assertThat(rows("SELECT id FROM stage.orders WHERE '%s' = ANY (string_to_array(dq_rule_id, ',')) ORDER BY id"
                        .formatted(rule)))
                .as(rule)
                .isEqualTo(expected);
    }

    @Test
    void agreeWithTheirPairwiseDefinitionsOnAPartitionedStage() {
        sql("""
                CREATE TABLE stage.orders (id int, k int, n int, since date, until date) PARTITION BY HASH (id);
                CREATE TABLE stage.orders_0 PARTITION OF stage.orders FOR VALUES WITH (MODULUS 2, REMAINDER 0);
                CREATE TABLE stage.orders_1 PARTITION OF stage.orders FOR VALUES WITH (MODULUS 2, REMAINDER 1);
                SELECT setseed(0.5);
                INSERT INTO stage.orders
                SELECT id, random() * 40, CASE WHEN id = 7 THEN 9000 ELSE random() * 6 END, since, since + (random() * 9)::int
                FROM (SELECT id, date '2024-01-01' + (random() * 60)::int AS since FROM generate_series(1, 300) id) days""");
        job("allow_empty = true");
        rule("PK", "Primary_Key", "{`columns`: [`k`, `n`]}");
        rule("OVER", "Overlapping_Periods", "{`keys`: [`k`], `start`: `since`, `end`: `until`}");
        rule("GAP", "Period_Gaps", "{`keys`: [`k`], `start`: `since`, `end`: `until`}");
        rule("SEQ", "Sequence_Gaps", "{`keys`: [`k`], `column`: `n`}");
        rule("FD", "Functional_Dependency", "{`determinant`: [`k`], `dependent`: [`n`]}");
        rule("OUT", "Outlier", "{`column`: `n`}");
        rule("GROUP", "Group_Reject", "{`keys`: [`k`], `rules`: [`OUT`]}");
        publish();

        String others = "FROM stage.orders b WHERE b.k = a.k AND ";
        assertFlags("PK", "EXISTS (SELECT " + others + "b.n = a.n AND b.id <> a.id)");
        assertFlags(
                "OVER",
                "EXISTS (SELECT " + others
                        + "b.id <> a.id AND daterange(a.since, a.until) && daterange(b.since, b.until))");
        assertFlags("GAP", "since > (SELECT max(until) " + others + "b.since < a.since)");
        assertFlags("SEQ", "n - 1 > (SELECT max(n) " + others + "b.n < a.n)");
        assertFlags(
                "FD",
                "(SELECT count(*) " + others + "b.n = a.n) <= ANY (SELECT count(*) " + others
                        + "b.n <> a.n GROUP BY b.n)");
        assertFlags("OUT", "id = 7");
        assertFlags("GROUP", "EXISTS (SELECT " + others + "b.id = 7)");
    }

    @Test
    void aMereDuplicateSinksItsGroupOnlyWhenAsked() {
        stage("id text, line int, quantity int", "('A', 1, 1), ('A', 1, 1), ('B', 1, 1), ('B', 1, 0), ('C', 1, 1)");
        rule("DUP", "De_Dupe_Check", "{`keys`: [`id`, `line`]}");
        condition("QTY", "quantity < 1");
        rule("GROUP", "Group_Reject", "{`keys`: [`id`]}");
        publish();
        assertThat(passed("id")).containsExactly("A", "C");

        change("GROUP", "rule_params = rule_params || '{\"count_duplicates\": true}'");
        publish();
        assertThat(passed("id")).containsExactly("C");
    }

    @Test
    void batchRulesRecordFiguresAndNoRowValue() {
        stage("amount int, ordered date", "(4711, '2024-03-10'), (9, '2024-03-12')");
        rule("FRESH", "Freshness", "{`column`: `ordered`, `max_age`: `3 days`}");
        rule("MAX", "Aggregate_Bounds", "{`column`: `amount`, `aggregate`: `max`, `max`: 5000}");
        rule("SUM", "Control_Total", "{`column`: `amount`, `query`: `{{total}}`}");
        publish(Map.of("run_date", "2024-03-15", "total", "4720"));

        assertThat(
                        rows(
                                "SELECT concat(observed, substring(message FROM ' \\(.*')) FROM dq.rule_results ORDER BY dq_rule_id"))
                .containsExactly(
                        "{\"age_hours\": 72} (it is 72 hours old)",
                        "",
                        "{\"total\": 4720, \"control\": 4720} (4720 against 4720)");
    }
}
