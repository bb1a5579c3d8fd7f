package sluice.engine.rejects;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.metadata.RowCounts;

class SuccessionTest extends RejectsTest {
    @Test
    void aReleaseAndADismissalStandWhenTheBatchIsRunAgain() {
        quantities("('a', '600'), ('b', '601'), ('c', '602'), ('z', '1')");
        publish();
        load("append");
        correct("id = 'a'", "{`quantity`: 6}");
        sql("SELECT dq.dismiss('orders', dq_reject_id, 'a test order') FROM stage.orders_reject WHERE id = 'b'");
        replay();
        correct("id = 'c'", "{`quantity`: 7}");

        publish();
        assertThat(statuses())
                .containsExactly("a|released", "b|dismissed", "c|superseded", "a|superseded", "b|superseded", "c|open");
        replay();
        change("QTY", "dq_rule = 'id = ''b'''");
        publish();
        assertThat(warehouse()).containsExactly("a|6", "c|7", "z|1");
    }

    @Test
    void withNoLoadARepeatReplacesTheReleasedRowSoItIsOpenAgainWithItsCorrection() {
        quantities("('a', '600'), ('z', '1')");
        publish();
        correct("true", "{`quantity`: 6}");
        replay();
        publish();
        assertThat(passed("id")).containsExactly("z");
        replay();
        assertThat(passed("id, quantity")).containsExactly("a|6", "z|1");
    }

    @Test
    void aRowThatWasAppendedBeforeItWasRejectedIsNotAppendedAgain() {
        quantities("('a', '400'), ('a', '400'), ('z', '1')");
        load("append");
        publish();
        change("QTY", "dq_rule = 'quantity::int > 300'");
        publish();
        correct("true", "{`quantity`: 4}");
        assertThat(replay().counts()).isEqualTo(new RowCounts(2, 2, 0));
    }

    @Test
    void anOvertakenBatchThatIsRunAgainLoadsTheRowsThatNowPass() {
        quantities("('a', '600'), ('b', '600'), ('z', '1')");
        load("upsert");
        publish();
        reload("('b', '2'), ('z', '2')");
        publish();
        change("QTY", "dq_rule = 'quantity::int > 700'");
        reload("('a', '600'), ('b', '600'), ('z', '1')");
        publish();
        assertThat(warehouse()).containsExactly("a|600", "b|2", "z|2");
    }

    @Test
    void aRepeatDoesNotMakeItsRejectsNewerThanAnotherJobsRows() {
        quantities("('a', '600'), ('z', '1')");
        load("upsert");
        publish();
        sql("""
        CREATE TABLE stage.other AS SELECT 'a' AS id, '9' AS quantity;
        INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name, load_params) SELECT 'other', 'stage.other', load_params FROM dq.etl_rt_daily_jobs;
        INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule) VALUES ('NONE', 'stage.other', 'Row_Level_DQ_Reject', 'false')""");
        expect(Ending.PUBLISHED, engine.run(RunRequest.of("other")));
        publish();
        correct("true", "{`quantity`: 6}");
        replay();
        assertThat(warehouse()).containsExactly("a|9", "z|1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRowMendedInTheStageAndCorrectedTooIsAppendedOnce(boolean stageFirst) {
        quantities("('a', 'two'), ('z', '1')");
        load("append");
        publish();
        correct("true", "{`quantity`: 2}");
        if (!stageFirst) {
            replay();
        }
        sql("UPDATE stage.orders SET quantity = '2' WHERE id = 'a'");
        publish();
        replay();
        assertThat(warehouse()).containsExactly("a|2", "z|1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStageThatIsAddedToKeepsItsReleasesAndDismissals(boolean flagged) {
        quantities("('a', '600'), ('b', '900'), ('c', '901'), ('z', '1')");
        load("upsert");
        job("flag_stage = " + flagged);
        publish();
        correct("id = 'a'", "{`quantity`: 6}");
        sql("SELECT dq.dismiss('orders', dq_reject_id, 'a test order') FROM stage.orders_reject WHERE id = 'b'");
        replay();
        change("QTY", "dq_rule = 'quantity::int > 700'");
        sql("INSERT INTO stage.orders VALUES ('y', '1')");
        publish();
        assertThat(warehouse()).containsExactly("a|6", "y|1", "z|1");
        assertThat(rejected("id")).containsExactly("c");
        change("QTY", "dq_rule = 'false'");
        assertThat(publish().notices()).anyMatch(notice -> notice.contains("had been dismissed now pass"));
    }
}
