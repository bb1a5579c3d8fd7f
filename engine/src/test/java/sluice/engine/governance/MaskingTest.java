package sluice.engine.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import sluice.engine.EngineTest;
import sluice.engine.authoring.Checker;
import sluice.engine.authoring.Trial;
import sluice.engine.authoring.TrialRequest;
import sluice.engine.db.Cancellation;

class MaskingTest extends EngineTest {

    @BeforeEach
    void load() {
        stage("card text, salary int, quantity text", "('4111-x', 98765, 'two'), ('5', 98766, '1')");
        job("sensitive_columns = '{Card,salary}', allow_empty = true");
    }

    private List<String> samples() {
        return new Trial(engine, new TrialRequest("orders", Map.of(), List.of(), null, null, 1))
                .run(step -> {}, new Cancellation()).rules().stream()
                        .map(rule -> rule.rows().toString())
                        .toList();
    }

    @Test
    void samplesShowNeitherTheValueNorAnErrorThatCouldQuoteIt() {
        condition("1", "card::int < 0");
        condition("2", "orders::text::int < 0");
        condition("3", "(SELECT orders::text)::int < 0");
        condition("4", "orders.quantity::int < 0");
        assertThat(samples())
                .containsExactly(
                        "[{card=***, dq_error=***}]",
                        "[{card=***, salary=***, quantity=two, dq_error=***}]", "[{card=***, salary=***, quantity=two, dq_error=***}]", "[{card=***, quantity=two, dq_error=invalid input syntax for type integer: \"two\"}]");
    }

    @Test
    void batchRulesKeepCountsAndHideFigures() {
        rule("AMOUNT", "Aggregate_Bounds", "{`column`: `salary`, `aggregate`: `sum`, `max`: 10}");
        rule("NULLS", "Null_Rate_Anomaly", "{`column`: `card`}");
        rule("OWN", "Batch_Check", "SELECT true, min(o::text) AS observed FROM stage.orders o", "{}");
        rule("ROWS", "Row_Count", "{`min`: 9}");
        assertThat(hold()).contains("(***)", "it is 2").doesNotContain("197531");
        assertThat(rows("SELECT coalesce(observed -> 'value', observed) FROM dq.rule_results ORDER BY dq_rule_id"))
                .containsExactly("\"***\"", "0", "\"***\"", "2");
    }

    @Test
    void aMisspeltNameStopsTheJobAndMasksEveryColumn() {
        condition("QTY", "quantity::int < 0");
        assertThat(value("SELECT dq.is_sensitive('orders', 'card'), dq.is_sensitive('orders', 'quantity')"))
                .isEqualTo("t|f");
        job("sensitive_columns = '{salery}'");
        assertThat(new Checker(engine, Map.of()).job("orders").findings().toString())
                .contains("names salery", "Did you mean salary?");
        assertThatThrownBy(this::samples).hasMessageContaining("salery");
        assertThat(mistake()).contains("salery");
        assertThat(value("SELECT dq.is_sensitive('orders', 'salary')")).isEqualTo("t");
    }

    @Test
    void aMarkOutlivesItsColumnAndItsJobAndHoldsForOtherJobsOnTheStage() {
        condition("QTY", "quantity::int < 0");
        publish();
        sql("ALTER TABLE stage.orders DROP card; INSERT INTO dq.etl_rt_daily_jobs VALUES ('twin', 'STAGE.orders')");
        publish();
        assertThat(value("SELECT dq.is_sensitive('twin', 'salary')")).isEqualTo("t");
        sql("DELETE FROM dq.etl_rt_daily_jobs");
        assertThat(value("SELECT dq.is_sensitive('orders', 'card'), dq.is_sensitive('orders', 'quantity')"))
                .isEqualTo("t|f");
    }
}
