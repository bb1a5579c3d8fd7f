package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdsTest extends EngineTest {

    @BeforeEach
    void load() {
        stage("n int", "(1), (2), (3), (4), (5), (6), (7), (8)");
    }

    @ParameterizedTest
    @CsvSource({
        "reject, 2, 25%, failed, published",
        "reject, 1, 2, warned, published",
        "reject, 0, 24.9%, held, held",
        "warn, 9, 1, held, held"
    })
    void warnsOrHoldsPastARulesThreshold(String severity, String warn, String hold, String outcome, String status) {
        condition("R", "n > 6");
        change("R", "severity = '%s', warn_threshold = '%s', hold_threshold = '%s'".formatted(severity, warn, hold));
        run();
        assertThat(value("SELECT outcome, status FROM dq.rule_results JOIN dq.runs USING (run_id)"))
                .isEqualTo(outcome + "|" + status);
    }

    @Test
    void holdsOnABatchRuleAndOnlyWarnsOnOneThatSaysSo() {
        rule("B", "Batch_Check", "SELECT count(*) < {{least}} FROM stage.orders", "{`least`: 9}");
        assertThat(hold()).contains("Rule B");
        change("B", "severity = 'warn'");
        assertThat(publish().notices()).anyMatch(notice -> notice.contains("Rule B"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT n > 1 FROM stage.orders",
                "SELECT count(*) FROM stage.orders",
                "DELETE FROM stage.orders RETURNING true"
            })
    void refusesABatchQueryThatIsNotOneBoolean(String query) {
        rule("B", "Batch_Check", query, "{}");
        assertThat(mistake()).contains("Rule B");
        assertThat(value("SELECT count(*) FROM stage.orders")).isEqualTo("8");
    }

    @Test
    void recordsARulesDimensionOrElseItsTypes() {
        rule("A", "Not_Null", "{`columns`: [`n`]}");
        rule("B", "Not_Null", "{`columns`: [`n`]}");
        change("B", "dimension = 'accuracy', owner = 'sales'");
        publish();
        assertThat(rows("SELECT dimension FROM dq.rule_results ORDER BY dq_rule_id"))
                .containsExactly("completeness", "accuracy");
    }
}
