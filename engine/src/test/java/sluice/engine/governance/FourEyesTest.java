package sluice.engine.governance;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.engine.Engine;
import sluice.engine.authoring.Checker;
import sluice.engine.authoring.Trial;
import sluice.engine.authoring.TrialRequest;
import sluice.engine.db.Cancellation;
import sluice.testing.Login;
import sluice.testing.Psql;

class FourEyesTest extends GovernedTest {
    private Login first;
    private Login second;

    @BeforeEach
    void switchOn() {
        first = member("author");
        second = member("author");
        sql("DELETE FROM dq.four_eyes_switches");
        stage("id int", "(1), (2), (3)");
        condition("BIG", "id > 2");
        condition("NONE", "false");
        sql("SELECT dq.set_four_eyes(true, 'policy')");
    }

    private static Reviews reviews(Login login) {
        return new Reviews(new Engine(login.dataSource()));
    }

    private String applied() {
        publish();
        return value("""
                SELECT string_agg(dq_rule_id || rule_version || '=' || rows_failed, ' ' ORDER BY dq_rule_id)
                FROM dq.rule_results WHERE run_id = (SELECT max(run_id) FROM dq.run_log)""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UPDATE dq.etl_dq_master SET dq_rule = 'id > 1' WHERE dq_rule_id = 'BIG'   | BIG2=2 NONE1=0
            UPDATE dq.etl_dq_master SET is_active = false WHERE dq_rule_id = 'BIG'    | NONE1=0
            UPDATE dq.etl_dq_master SET dq_rule_id = 'HUGE' WHERE dq_rule_id = 'BIG'  | HUGE1=1 NONE1=0
            DELETE FROM dq.etl_dq_master WHERE dq_rule_id = 'BIG'                     | NONE1=0
            INSERT INTO dq.etl_dq_master VALUES ('ONE', 'stage.orders', 'Row_Level_DQ_Reject', 'id = 1') | BIG1=1 NONE1=0 ONE1=1
            """)
    void aChangeTakesEffectOnceASecondPersonApprovesIt(String change, String after) {
        as(first, change);
        assertThat(applied()).isEqualTo("BIG1=1 NONE1=0");
        for (Reviews.Proposal proposal : reviews(second).pending()) {
            String rule = proposal.change().name();
            assertThatThrownBy(() -> reviews(first).approve(rule, proposal.version(), null))
                    .hasMessageContaining("someone else must approve");
            reviews(second).approve(rule, proposal.version(), null);
        }
        assertThat(applied()).isEqualTo(after);
        assertThat(rows("TABLE dq.pending_rules")).isEmpty();
    }

    @Test
    void aRunSaysWhatIsPendingAndTryAndCheckUseIt() {
        change("BIG", "dq_rule = 'id > 1'");
        assertThat(requireNonNull(publish().published()).notices())
                .anyMatch(notice -> notice.startsWith("Changes to BIG await approval."));
        assertThat(new Trial(engine, new TrialRequest("orders", Map.of(), List.of(), null, null, 0))
                        .run(step -> {}, new Cancellation())
                        .verdicts()
                        .counts()
                        .rejected())
                .isEqualTo(2);
        change("BIG", "dq_rule = 'nothing > 1'");
        change("NONE", "stage_table_name = 'stage.order'");
        assertThat(new Checker(engine, Map.of()).job("orders").errors()).isEqualTo(2);
        assertThat(applied()).isEqualTo("BIG1=1 NONE1=0");
    }

    @Test
    void nobodyWhoHadAHandInAChangeApprovesItNorAnyoneAVersionThatHasMovedOn() {
        as(first, "UPDATE dq.etl_dq_master SET dq_rule = 'false' WHERE dq_rule_id = 'BIG'");
        as(second, "UPDATE dq.etl_dq_master SET description = 'Tidied' WHERE dq_rule_id = 'BIG'");
        assertThatThrownBy(() -> reviews(first).approve("BIG", 3, null)).hasMessageContaining("someone else");
        assertThatThrownBy(() -> new Reviews(engine).approve("BIG", 2, null)).hasMessageContaining("is 3, not 2");
        assertThatThrownBy(() -> reviews(member("operator")).approve("BIG", 3, null))
                .hasMessageContaining("permission denied");
    }

    @Test
    void aRefusalPutsTheRuleBack() {
        List<String> before = rows("SELECT * FROM dq.etl_dq_master ORDER BY 1");
        change("BIG", "dq_rule = 'false', severity = 'warn'");
        change("NONE", "dq_rule_id = 'OTHER'");
        reviews(second)
                .pending()
                .forEach(proposal -> reviews(second).refuse(proposal.change().name(), proposal.version(), "no"));
        assertThat(rows("SELECT * FROM dq.etl_dq_master ORDER BY 1")).isEqualTo(before);
        assertThat(applied()).isEqualTo("BIG3=1 NONE3=0");
    }

    @Test
    void neitherTruncateNorAJobNorATemplateIsAWayRound() {
        sql(
                "TRUNCATE dq.etl_dq_master; INSERT INTO dq.etl_dq_rule_type (dq_rule_type, template) VALUES ('Own', 'true')");
        assertThat(applied()).isEqualTo("BIG1=1 NONE1=0");
        try (Psql author = first.connect()) {
            assertThat(may(author, "UPDATE dq.etl_rt_daily_jobs SET job_params = '{\"limit\": 9}'"))
                    .isFalse();
            assertThat(may(author, "UPDATE dq.etl_dq_rule_type SET template = 'false' WHERE dq_rule_type = 'Own'"))
                    .isFalse();
            assertThat(may(author, "SELECT dq.set_four_eyes(false, 'in the way')"))
                    .isFalse();
            assertThat(may(author, "UPDATE dq.etl_rt_daily_jobs SET is_paused = true"))
                    .isTrue();
        }
        assertThatThrownBy(() -> sql("SELECT dq.set_four_eyes(false, 'done')"))
                .hasMessageContaining("Approve or refuse them first");
    }

    @Test
    void switchingIsRecordedAndEditsMadeWhileItWasOffStand() {
        sql("SELECT dq.set_four_eyes(false, 'migration')");
        change("BIG", "dq_rule = 'id > 1'");
        sql("SELECT dq.set_four_eyes(true, 'done')");
        assertThat(applied()).isEqualTo("BIG2=2 NONE1=0");
        assertThat(rows("SELECT is_on, reason FROM dq.four_eyes_switches ORDER BY switch_id"))
                .containsExactly("t|policy", "f|migration", "t|done");
    }
}
