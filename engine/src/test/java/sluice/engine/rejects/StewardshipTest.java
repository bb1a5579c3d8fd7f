package sluice.engine.rejects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.metadata.RowCounts;

class StewardshipTest extends RejectsTest {
    @Test
    void aHeldRunsRejectsWaitForItsApproval() {
        quantities("('a', '600'), ('z', '1')");
        job("max_reject_percent = 10");
        long held = expect(Ending.HELD, engine.run(new RunRequest("orders", Map.of("run_date", "2024-03-01"), "march")))
                .runId();
        sql("SELECT dq.correct('orders', dq_reject_id, '{\"quantity\": 6}', 'a slip') FROM stage.orders_reject");
        assertThat(replay().counts()).isEqualTo(RowCounts.NONE);

        expect(Ending.PUBLISHED, engine.run(engine.approve(held, "expected", "night shift")));
        assertThat(
                        rows(
                                "SELECT run_date, batch_id, person FROM dq.runs JOIN dq.run_approvals a ON a.run_id = approved_run_id"))
                .containsExactly("2024-03-01|march|night shift");
        replay();
        assertThat(passed("id, quantity")).containsExactly("a|6", "z|1");
        assertThatThrownBy(() -> engine.approve(held, "again", null)).hasMessageContaining("has published since");
    }

    @Test
    void anApprovalCoversOnlyItsBatchAndItsReasons() {
        quantities("('a', '600'), ('b', '400'), ('z', '1')");
        job("max_reject_percent = 10");
        RunRequest approved = engine.approve(run().runId(), "expected", null);

        change("QTY", "dq_rule = 'quantity::int > 300'");
        assertThat(expect(Ending.HELD, engine.run(approved)).message()).startsWith("2 of 3 rows");
        reload("('a', '601'), ('b', '1'), ('z', '1')");
        assertThat(expect(Ending.MISTAKE, engine.run(approved)).message()).contains("no longer holds the batch");
        hold();
    }

    @Test
    void oneEmptyNightsApprovalDoesNotPassTheNext() {
        quantities("");
        sql("SELECT dq.approve_run(" + run().runId() + ", 'a holiday')");
        publish();
        hold();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            dq.correct('orders', 1, '{"size": 1}', 'why')        | has no source column size
            dq.correct('orders', 1, '{"dq_status": "x"}', 'why') | has no source column dq_status
            dq.correct('orders', 1, '{"quantity": "x"}', 'why')  | value of quantity cannot be read as integer
            dq.correct('orders', 1, '[1]', 'why')                | as a JSON object
            dq.correct('orders', 1, '{"quantity": 1}', ' ')      | Give a reason
            dq.correct('order', 1, '{"quantity": 1}', 'why')     | There is no job order
            dq.dismiss('orders', ARRAY[1, 99], 'why')            | Job orders has no reject 99
            dq.dismiss('orders', 2, 'why')                       | Reject 2 is dismissed
            dq.approve_run(0, 'why')                             | There is no run 0
            """)
    void aStewardsMistakeIsNamedAndChangesNothing(String call, String message) {
        stage("id text, quantity int", "('a', 600), ('b', 601), ('z', 1)");
        condition("QTY", "quantity > 500");
        publish();
        sql("SELECT dq.dismiss('orders', 2, 'a test order')");
        assertThatThrownBy(() -> sql("SELECT " + call)).hasMessageContaining(message);
        assertThat(rejected("id")).containsExactly("a");
        assertThat(value("SELECT count(*) FROM dq.corrections")).isEqualTo("0");
    }

    @Test
    void rejectsFollowARenamedJob() {
        quantities("('a', '600'), ('z', '1')");
        publish();
        job("etl_job_name = 'sales'");
        sql("SELECT dq.correct('sales', 1, '{\"quantity\": 6}', 'a slip')");
        assertThat(engine.run(RunRequest.replay("sales", Map.of(), false))
                        .counts()
                        .passed())
                .isOne();
    }
}
