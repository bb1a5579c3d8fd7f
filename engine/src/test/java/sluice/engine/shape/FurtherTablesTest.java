package sluice.engine.shape;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.engine.EngineTest;

class FurtherTablesTest extends EngineTest {
    private void split(String id, String table, @Nullable String condition) {
        rule(id, "Conditional_Split", condition, "{`table`: `stage." + table + "`}");
    }

    private List<String> ids(String table) {
        return rows("SELECT id FROM stage." + table + " ORDER BY 1");
    }

    @Test
    void eachPassingRowGoesToOneSplitAndIsAccountedFor() {
        stage("id text, amount text", "('a', '500'), ('b', '50'), ('c', '5'), ('d', NULL), ('e', 'x'), ('f', '-1')");
        split("A", "rest", null);
        split("B", "large", "amount::int > 100");
        split("C", "middling", "length(amount) > 1");
        rule("D", "Multicast", "{`table`: `stage.all`}");
        condition("NEG", "amount LIKE '-%'");
        publish();
        assertThat(List.of(ids("large"), ids("middling"), ids("rest")))
                .containsExactly(List.of("a"), List.of("b"), List.of("c", "d"));
        assertThat(ids("all")).isEqualTo(passed("id"));
        assertThat(rows("SELECT dq_rule_id, rows_written FROM dq.run_outputs ORDER BY 1"))
                .containsExactly("A|2", "B|1", "C|1", "D|4");

        correct("id = 'e'", "{`amount`: 200}");
        replay();
        assertThat(ids("large")).containsExactly("a", "e");

        reload("('g', '-1')");
        hold();
        assertThat(ids("all")).containsExactly("a", "b", "c", "d", "e");
    }

    @ParameterizedTest
    @ValueSource(strings = {"`rows`: 300", "`percent`: 10"})
    void aSampleDependsOnItsSeedAndNotOnTheOrderOfRows(String size) {
        stage("id int", "");
        sql("INSERT INTO stage.orders SELECT generate_series(1, 3000)");
        rule("S", "Sample", "{`table`: `stage.some`, `rest_table`: `stage.others`, " + size + "}");
        publish();
        List<String> sample = ids("some");
        assertThat(sample.size())
                .isBetween(250, 350)
                .isEqualTo(3000 - ids("others").size());
        assertThat(ids("others")).doesNotContainAnyElementsOf(sample);

        sql("TRUNCATE stage.orders; INSERT INTO stage.orders SELECT generate_series(3000, 1, -1)");
        publish();
        assertThat(ids("some")).isEqualTo(sample);
        change("S", "rule_params = rule_params || '{\"seed\": 2}'");
        publish();
        assertThat(ids("some")).isNotEqualTo(sample);
    }

    @ParameterizedTest
    @CsvSource({
        "orders, already one of",
        "orders_dq, already one of",
        "precious, holds rows that Sluice did not put there"
    })
    void neverEmptiesATableThatIsNotItsOwn(String table, String message) {
        stage("id text", "('a')");
        sql("CREATE TABLE stage.precious AS SELECT 'mine' AS id");
        split("A", table, null);
        assertThat(mistake()).contains("Rule A", message);
        assertThat(ids("precious")).containsExactly("mine");
    }
}
