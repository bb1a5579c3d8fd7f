package sluice.engine.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class RejectStoryTest extends AuditTest {

    @Test
    void tellsOfCorrectionReplayReleaseAndPurge() {
        orders();
        loadInto("id integer, quantity text", "`mode`: `append`");
        publish();
        String id = reject(3);
        correct(3, "{`quantity`: `2000`}");
        replayed();
        assertThat(events(id)).containsExactly("rejected", "corrected", "replayed", "not delivered");

        correct(3, "{`quantity`: `2`}");
        String replay = replayed();
        record(3, "purged");
        sql("DELETE FROM stage.orders_reject WHERE id = 3");

        assertThat(events(id))
                .containsExactly("rejected", "corrected", "replayed", "corrected", "released", "purged", "delivered");
        assertThat(ending(id))
                .isEqualTo("It reached the DQ-stage and the warehouse (stage.dw) by replay " + replay + ".");
    }

    @Test
    void followsARowThroughRepeatsOfItsBatchIntoTheWarehouse() {
        orders();
        loadInto("id integer, quantity text", "`mode`: `append`");
        publish();
        publish();
        change("QTY", "rule_params = '{\"most\": 1000}'");
        publish();

        assertThat(events(reject(2))).containsExactly("rejected", "rejected", "superseded", "superseded", "delivered");
        assertThat(ending(reject(2)))
                .isEqualTo("It reached the DQ-stage and the warehouse (stage.dw) by run " + lastRun() + ".");
        assertThat(ending(reject(3))).isEqualTo("It has not reached the DQ-stage or the warehouse.");
        assertThat(rows("SELECT id FROM stage.dw ORDER BY id")).containsExactly("1", "2");
    }

    @Test
    void knowsOfARowThatAnEarlierRunLetThroughAndOfADismissedOneThatALaterDid() {
        orders();
        publish();
        String first = lastRun();
        sql("SELECT dq.dismiss('orders', " + reject(2) + ", 'Not wanted.')");
        change("QTY", "dq_rule = 'id = 1', rule_params = '{}'");
        publish();

        assertThat(ending(reject(1))).startsWith("It reached the DQ-stage by run " + first + ".");
        assertThat(ending(reject(2))).startsWith("It reached the DQ-stage by run " + lastRun() + ".");
    }

    @Test
    void passingInAHeldRunDeliversNothing() {
        orders();
        job("max_reject_percent = 1");
        hold();
        change("QTY", "rule_params = '{\"most\": 1000}'");
        hold();

        assertThat(events(reject(2))).containsExactly("rejected", "held", "superseded", "not delivered");
    }

    @Test
    void saysWhenItsBatchHadBeenOvertaken() {
        orders();
        loadInto("id integer PRIMARY KEY, quantity text", "`mode`: `upsert`, `keys`: [`id`]");
        publish();
        sql("INSERT INTO stage.orders VALUES (4, '1')");
        publish();
        sql("DELETE FROM stage.orders WHERE id = 4");
        change("QTY", "rule_params = '{\"most\": 1000}'");
        publish();

        assertThat(ending(reject(2)))
                .endsWith("The warehouse already had a later batch, and took the row unless that had its key.");
        assertThat(rows("SELECT id FROM stage.dw ORDER BY id")).containsExactly("1", "2", "4");
    }

    @Test
    void trustsTheRecordOfAPassButNotAMissingCopy() {
        orders();
        publish();
        publish();
        sql("DELETE FROM stage.orders_reject WHERE id = 2 AND dq_run_id = " + lastRun());

        assertThat(events(reject(2))).endsWith("unknown");
        assertThat(ending(reject(2))).startsWith("Run " + lastRun() + " rejected it again");

        sql("UPDATE stage.orders SET id = 4 WHERE id = 2");
        publish();
        String id = reject(4);
        change("QTY", "rule_params = '{\"most\": 1000}'");
        publish();
        record(4, "purged");
        sql("DELETE FROM stage.orders_reject WHERE id = 4");
        assertThat(events(id)).containsExactly("rejected", "superseded", "purged", "delivered");
        assertThatThrownBy(() -> events("0")).hasMessageContaining("No reject 0 of job orders was found.");
    }

    private List<String> events(String id) {
        return rows("SELECT event FROM dq.reject_story('orders', " + id + ")");
    }

    private String ending(String id) {
        return value("SELECT detail FROM dq.reject_story('orders', " + id + ") WHERE dq_reject_id IS NULL");
    }
}
