package sluice.engine.rejects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.engine.EngineTest;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.metadata.RowCounts;

class ReplayTest extends EngineTest {
    private void load(String mode) {
        job("load_params = '{\"table\": \"stage.dw\", \"mode\": \"%s\"%s}'"
                .formatted(mode, mode.equals("append") ? "" : ", \"keys\": [\"id\"]"));
    }

    private void quantities(String rows) {
        stage("id text, quantity text", rows);
        condition("QTY", "quantity::int > 500");
    }

    private List<String> warehouse() {
        return rows("SELECT id, quantity FROM stage.dw ORDER BY 1, 2");
    }

    private List<String> statuses() {
        return rows("SELECT id, dq_status FROM stage.orders_reject ORDER BY dq_run_id, id");
    }

    @Test
    void releasesACorrectedRowOnceAndKeepsItsOriginal() {
        quantities("('a', '1'), ('b', 'two'), ('c', '900')");
        load("append");
        publish();
        correct("id = 'b'", "{`Quantity`: 2}");

        assertThat(engine.run(RunRequest.replay("orders", Map.of(), true)).counts())
                .isEqualTo(new RowCounts(2, 1, 0));
        assertThat(passed("id")).containsExactly("a");
        assertThat(replay().counts()).isEqualTo(new RowCounts(2, 1, 0));
        assertThat(replay().counts()).isEqualTo(new RowCounts(1, 1, 0));

        assertThat(passed("id, quantity")).containsExactly("a|1", "b|2");
        assertThat(warehouse()).containsExactly("a|1", "b|2");
        assertThat(rows("SELECT quantity, dq_status FROM stage.orders_reject ORDER BY id"))
                .containsExactly("two|released", "900|open");
        assertThat(rows("SELECT kind, rows_passed, rows_loaded FROM dq.runs ORDER BY run_id"))
                .containsExactly("run|1|1", "replay|1|1", "replay|0|0");
        assertThat(value("SELECT kind FROM dq.runs JOIN dq.etl_rt_daily_jobs ON run_id = last_run_id"))
                .isEqualTo("run");
    }

    @Test
    void saysWhyACorrectedRowStaysOpen() {
        quantities("('a', '1'), ('b', 'two')");
        publish();
        correct("id = 'b'", "{`quantity`: 2}");
        correct("id = 'b'", "{`quantity`: 501}");
        replay();
        assertThat(rows("SELECT dq_rule_id FROM dq.replay_verdicts")).containsExactly("QTY");
    }

    @Test
    void aJobCanReplayAfterEachRunSoThatOrphansFollowTheirParent() {
        stage("id text, parent int", "('a', 1), ('b', 2)");
        sql("CREATE TABLE stage.parent AS SELECT 1 AS id");
        rule("FK", "Foreign_Key", "{`columns`: [`parent`], `ref_table`: `stage.parent`, `ref_columns`: [`id`]}");
        job("replay_after_run = true, max_reject_percent = 50");
        assertThat(publish().replay().counts().passed()).isZero();

        sql("INSERT INTO stage.parent VALUES (2)");
        reload("('c', 1)");
        assertThat(publish().replay().counts().passed()).isOne();
        assertThat(passed("id")).containsExactly("b", "c");
        assertThat(publish().replay()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "UPDATE stage.orders o SET is_duplicate = 1 WHERE ctid > (SELECT min(ctid) FROM stage.orders WHERE id = o.id)"
            })
    void aDuplicateOfAPublishedRowIsNeverReleased(String update) {
        quantities("('a', '1'), ('a', '2'), ('b', '900')");
        rule("DUP", "De_Dupe_Check", update, update.isEmpty() ? "{`keys`: [`id`]}" : "{}");
        publish();
        correct("id = 'b'", "{`id`: `a`, `quantity`: 0}");
        assertThat(replay().counts().passed()).isZero();

        sql("SELECT dq.dismiss('orders', dq_reject_id, 'a repeat') FROM stage.orders_reject WHERE id = 'b'");
        reload("('z', '1')");
        publish();
        assertThat(replay().counts().passed()).isZero();

        correct("id = 'a'", "{`id`: `c`}");
        replay();
        assertThat(passed("id, quantity")).containsExactly("c|2", "z|1");
    }

    @Test
    void aDeDupeUpdateThatWouldPreferTheRejectDoesNotReleaseIt() {
        quantities("('a', '1'), ('b', '900'), ('c', '901')");
        rule("DUP", "De_Dupe_Check", """
                UPDATE stage.orders o SET is_duplicate = 1
                WHERE EXISTS (SELECT FROM stage.orders WHERE id = o.id AND quantity > o.quantity)""", "{}");
        publish();
        correct("id = 'b'", "{`id`: `a`, `quantity`: 2}");
        correct("id = 'c'", "{`quantity`: 3}");
        replay();
        assertThat(passed("id, quantity")).containsExactly("a|1", "c|3");
    }

    @Test
    void aGroupIsReleasedWholeOnceItsBadRowIsCorrected() {
        quantities("('a', '1'), ('b', '1'), ('b', '900')");
        rule("GRP", "Group_Reject", "{`keys`: [`id`]}");
        publish();
        reload("('z', '1')");
        publish();
        assertThat(replay().counts().passed()).isZero();
        correct("quantity = '900'", "{`quantity`: 9}");
        replay();
        assertThat(passed("id, quantity")).containsExactly("b|1", "b|9", "z|1");
    }

    @Test
    void aRuleThatComparesRowsSeesThePublishedOnesToo() {
        stage("id text, quantity int", "('a', 1), ('b', 1), ('c', 1), ('d', 1), ('e', 99)");
        condition("HIGH", "quantity > 3 * (SELECT avg(quantity) FROM stage.orders)");
        publish();
        assertThat(replay().counts().passed()).isZero();
        reload("('z', 99)");
        publish();
        assertThat(replay().counts().passed()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"upsert", "scd2"})
    void anOlderRejectUpdatesItsRowButNeverANewerOne(String mode) {
        quantities("('a', '1'), ('b', '1'), ('z', '1')");
        load(mode);
        publish();
        reload("('a', '600'), ('b', '600'), ('z', '2')");
        publish();
        // The source has gone back to 1, which the load does not even have to write.
        reload("('a', '1')");
        publish();
        reload("('z', '3')");
        publish();

        change("QTY", "dq_rule = 'quantity::int > 700'");
        assertThat(replay().notices())
                .containsExactly("1 kept back whatever the rules find, as a row with the same id has been published.");
        assertThat(rows("SELECT id, quantity FROM stage.dw WHERE %s ORDER BY 1"
                        .formatted(mode.equals("scd2") ? "is_current" : "true")))
                .containsExactly("a|1", "b|600", "z|3");
    }

    @Test
    void ofTwoRejectsWithOneKeyTheLaterIsReleased() {
        quantities("('a', '601'), ('z', '1')");
        load("upsert");
        publish();
        reload("('a', '600'), ('z', '1')");
        publish();
        change("QTY", "dq_rule = 'quantity::int > 700'");
        replay();
        reload("('z', '2')");
        publish();
        replay();
        assertThat(warehouse()).containsExactly("a|600", "z|2");
    }

    @Test
    void aReplayOfAReplaceDeletesNothingAndRevivesNothing() {
        quantities("('gone', '600'), ('z', '1')");
        load("replace");
        publish();
        reload("('a', '600'), ('z', '1')");
        publish();
        change("QTY", "dq_rule = 'quantity::int > 700'");
        replay();
        assertThat(warehouse()).containsExactly("a|600", "z|1");
    }

    @Test
    void theSqlOfBeforeIsLeftOut() {
        quantities("('a', '600'), ('z', '1')");
        job("load_params = '{\"table\": \"stage.dw\", \"before\": \"DELETE FROM stage.dw\"}'");
        publish();
        correct("true", "{`quantity`: 6}");
        replay();
        assertThat(warehouse()).containsExactly("a|6", "z|1");
    }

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
    void aCorrectionThatDoesNotFitTheStageOrWarehouseStaysOpen() {
        stage("id varchar(3), quantity text", "('a', '600'), ('b', '601'), ('z', '1')");
        condition("QTY", "quantity::numeric > 500");
        sql("CREATE TABLE stage.dw (id text, quantity int)");
        load("append");
        publish();
        correct("id = 'a'", "{`id`: `longer`, `quantity`: 6}");
        correct("id = 'b'", "{`quantity`: 6.5}");
        assertThat(replay().counts().passed()).isZero();
        assertThat(rows("SELECT dq_rule_id, reason FROM dq.replay_verdicts ORDER BY dq_reject_id"))
                .containsExactly("DQ_REPLAY|id does not fit the stage's character varying(3)", "DQ_LOAD|NULL");
    }

    @Test
    void aStageThatHasChangedMustBeRunFirst() {
        quantities("('a', '600'), ('z', '1')");
        publish();
        sql("ALTER TABLE stage.orders ADD note text");
        assertThat(expect(Ending.MISTAKE, engine.run(RunRequest.replay("orders", Map.of(), false)))
                        .message())
                .contains("lacks column note", "Run the job, and then replay");
    }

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
}
