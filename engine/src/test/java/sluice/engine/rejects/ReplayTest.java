package sluice.engine.rejects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.metadata.RowCounts;

class ReplayTest extends RejectsTest {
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
    void aCorrectionThatDoesNotFitTheStageOrWarehouseStaysOpen() {
        stage("id varchar(3), quantity text", "('a', '600'), ('b', '601'), ('z', '1')");
        condition("QTY", "quantity::numeric > 500");
        sql("CREATE TABLE stage.dw (id text, quantity int)");
        load("append");
        publish();
        assertThatThrownBy(() -> correct("id = 'a'", "{`id`: `longer`}"))
                .hasMessageContaining("as character varying(3)");
        correct("id = 'a'", "{`id`: `abc`, `quantity`: 6}");
        sql("ALTER TABLE stage.orders ALTER id TYPE varchar(2)");
        correct("id = 'b'", "{`quantity`: 6.5}");
        assertThat(replay().counts().passed()).isZero();
        assertThat(rows("SELECT dq_rule_id, reason FROM dq.replay_verdicts ORDER BY dq_reject_id"))
                .containsExactly("DQ_REPLAY|id does not fit the stage's character varying(2)", "DQ_LOAD|NULL");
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
    void aDuplicateStaysOpenAfterTheDqStagesReaderHasEmptiedIt() {
        quantities("('a', '1'), ('a', '2')");
        rule("DUP", "De_Dupe_Check", "{`keys`: [`id`]}");
        publish();
        sql("TRUNCATE stage.orders_dq");
        assertThat(replay().counts().passed()).isZero();
    }

    @Test
    void tellsOfRejectsThatWereEditedOrRemovedByHand() {
        quantities("('a', '600'), ('b', '601'), ('z', '1')");
        publish();
        sql("UPDATE stage.orders_reject SET quantity = '6'; DELETE FROM stage.orders_reject WHERE id = 'b'");
        assertThat(String.join("\n", replay().notices()))
                .contains("1 open rejects are not in", "1 of the released rows had been edited");
    }
}
