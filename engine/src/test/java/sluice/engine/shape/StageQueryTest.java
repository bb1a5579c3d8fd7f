package sluice.engine.shape;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import sluice.engine.EngineTest;
import sluice.engine.authoring.Checker;
import sluice.engine.authoring.Trial;
import sluice.engine.authoring.TrialRequest;
import sluice.engine.db.Cancellation;
import sluice.metadata.RowCounts;

class StageQueryTest extends EngineTest {
    @BeforeEach
    void totalsOfLines() {
        sql("CREATE TABLE stage.lines (id, amount) AS VALUES ('a', 1), ('a', 2), ('b', 900), ('c', 0)");
        job(
                "job_params = '{\"least\": 1}', stage_query = 'SELECT id, sum(amount) AS total FROM stage.lines WHERE amount >= {{least}} GROUP BY id;'");
        condition("BIG", "total > 500");
    }

    @Test
    void canBeCheckedAndTriedBeforeItsStageExists() {
        assertThat(new Checker(engine, Map.of()).job("orders").errors()).isZero();
        assertThat(new Trial(engine, new TrialRequest("orders", Map.of(), List.of(), null, null, 1))
                        .run(step -> {}, new Cancellation())
                        .verdicts()
                        .counts())
                .isEqualTo(new RowCounts(2, 1, 0));
        assertThat(value("SELECT to_regclass('stage.orders')")).isEqualTo("NULL");
    }

    @Test
    void replacesTheStageOnEachRunAndFollowsItsColumns() {
        publish();
        assertThat(passed("*")).containsExactly("a|3");
        correct("true", "{`total`: 9}");
        replay();
        assertThat(publish(Map.of("least", "0")).notices()).isEmpty();
        assertThat(passed("*")).containsExactly("a|3", "c|0");

        job("stage_query = 'SELECT 7 AS total, true AS paid'");
        publish();
        assertThat(passed("*")).containsExactly("7|t");

        job("stage_query = 'SELECT 1 / amount AS total FROM stage.lines'");
        assertThat(mistake()).contains("division by zero");
        assertThat(rows("SELECT total FROM stage.orders")).containsExactly("7");
    }

    @Test
    void neverEmptiesALoadersTableOrOneThatItReads() {
        stage("total int", "(1)");
        assertThat(mistake()).contains("holds rows that Sluice did not put there");
        sql("TRUNCATE stage.orders; CREATE VIEW stage.again AS TABLE stage.orders");
        job("stage_query = 'TABLE stage.again'");
        assertThat(mistake()).contains("stage_query reads stage.orders");
        job("stage_query = 'SELECT 1; DROP TABLE stage.lines'");
        mistake();
        assertThat(rows("TABLE stage.lines")).hasSize(4);
    }
}
