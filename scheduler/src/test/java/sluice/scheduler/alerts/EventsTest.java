package sluice.scheduler.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import sluice.testing.Login;
import sluice.testing.Psql;

class EventsTest extends AlertTest {

    @Test
    void withNoChannelNothingIsWritten() {
        hold();
        missSchedule("2020-01-01 02:00Z");
        new Watch(source).round();
        assertThat(outbox()).isEmpty();
        assertThat(rows("TABLE dq.open_alerts")).isEmpty();
    }

    @Test
    void troubleIsToldOnceAndThenItsRecovery() {
        channel("hook", "webhook", receiver.url());
        publish();
        hold();
        hold();
        failRun();
        failRun();
        publish();
        publish();
        failRun();
        deliverAll(Map.of());

        assertThat(receiver.values("event")).containsExactly("held", "failed", "recovered", "failed");
        JsonNode held = receiver.posts.get(0).body();
        assertThat(held.path("summary").asText()).isEqualTo("Job orders was held");
        assertThat(held.path("rows_rejected").asInt()).isEqualTo(1);
        assertThat(held.path("run_id").asText())
                .isEqualTo(value("SELECT min(run_id) FROM dq.runs WHERE status = 'held'"));
        assertThat(receiver.values("message").get(1)).contains("QTY");
        assertThat(receiver.posts.toString() + rows("TABLE dq.alert_outbox")).doesNotContain(ROW_VALUE);
    }

    @Test
    void anotherBatchOrDateIsNews() {
        channel("hook", "webhook", receiver.url());
        hold();
        sql("INSERT INTO stage.orders VALUES (3, '1')");
        hold();
        recordFailure("orders", "Long ago.");
        failRun();
        assertThat(outbox()).containsExactly("held", "held", "failed", "failed");
    }

    @Test
    void overdueIsToldOnceForEachDueTime() {
        channel("hook", "webhook", receiver.url());
        missSchedule("2020-01-01 02:00Z");
        new Watch(source).round();
        new Watch(source).round();
        missSchedule("2020-01-02 02:00Z");
        new Watch(source).round();
        sql("DELETE FROM dq.schedules");
        publish();
        deliverAll(Map.of());
        assertThat(receiver.values("event")).containsExactly("overdue", "overdue", "recovered");
        assertThat(receiver.values("due_at")).startsWith("2020-01-01T02:00:00+00:00", "2020-01-02T02:00:00+00:00");
    }

    @Test
    void aKilledRunAlertsThoughNoOtherRunFollows() {
        channel("hook", "webhook", receiver.url());
        sql("""
                INSERT INTO dq.run_log (etl_job_name, run_date, parameters, transaction_id)
                VALUES ('orders', current_date, '{}', pg_current_xact_id()::text::bigint)""");
        Watch watch = new Watch(source);
        watch.round();
        assertThat(outbox()).isEmpty();
        watch.round();
        assertThat(value("SELECT event, facts ->> 'message' FROM dq.alert_outbox"))
                .startsWith("failed|The run was killed");
    }

    @Test
    void aChannelHearsOnlyWhatItAskedFor() {
        sql("""
                INSERT INTO dq.etl_dq_alert (channel_name, kind, target_variable, etl_job_name, app_group_name, events, is_active)
                SELECT name, 'webhook', 'SLUICE_ALERT_URL', job, module, events::text[], active FROM (VALUES
                    ('job', 'orders', NULL, '{held}', true), ('other job', 'x', NULL, '{held}', true),
                    ('group', NULL, 'default', '{held,recovered}', true), ('other group', NULL, 'x', '{held}', true),
                    ('failures', NULL, NULL, '{failed,recovered}', true), ('off', NULL, NULL, '{held}', false)
                ) wanted (name, job, module, events, active)""");
        hold();
        publish();
        assertThat(rows("SELECT channel_name, event FROM dq.alert_outbox JOIN dq.etl_dq_alert USING (channel_id)"))
                .containsExactlyInAnyOrder("job|held", "group|held", "group|recovered");
    }

    @Test
    void theAlertSharesTheOutcomesTransactionAndNeedsNoGrant() {
        channel("hook", "webhook", receiver.url());
        Login runner = database().newLogin();
        sql("GRANT USAGE ON SCHEMA dq TO %1$s; GRANT INSERT ON dq.run_log TO %1$s".formatted(runner.role()));
        String failure = "INSERT INTO dq.run_log (etl_job_name, status, run_date, parameters, transaction_id)"
                + " VALUES ('orders', 'failed', current_date, '{}', 3)";
        try (Psql other = runner.connect()) {
            other.execute("BEGIN; " + failure + "; ROLLBACK");
            assertThat(outbox()).isEmpty();
            other.execute(failure);
        }
        assertThat(outbox()).containsExactly("failed");
    }

    @Test
    void oldAlertsAndThoseOfDeletedChannelsAreCleared() {
        channel("hook", "webhook", receiver.url());
        sql("""
                INSERT INTO dq.alert_outbox (channel_id, etl_job_name, event, facts, status, created_at, finished_at)
                SELECT channel_id + shift, name, 'held', '{}', status, now() - interval '30 days', now() - age::interval
                FROM dq.etl_dq_alert, (VALUES ('old', 'sent', '8 days', 0), ('recent', 'sent', '6 days', 0),
                    ('waiting', 'pending', NULL, 0), ('orphan', 'pending', NULL, 1)) alert (name, status, age, shift)""");
        new Watch(source).round();
        assertThat(rows("SELECT etl_job_name FROM dq.alert_outbox")).containsExactlyInAnyOrder("recent", "waiting");
    }

    @Test
    void aWrongChannelIsRefusedAtOnce() {
        channel("hook", "webhook", receiver.url() + "?a=1");
        Map.of(
                        "secret_variable = 'PGPASSWORD'", "secret_variable_starts_with",
                        "target = NULL, target_variable = 'SLUICE_DB_URL'", "target_variable_starts_with",
                        "target = 'hooks.invalid/x'", "target_is_an_http_url",
                        "events = '{held,late}'", "events_are",
                        "kind = 'email', target = 'a@example.org'", "email_has_smtp_host")
                .forEach((change, constraint) -> assertThatThrownBy(() -> sql("UPDATE dq.etl_dq_alert SET " + change))
                        .hasMessageContaining(constraint));
    }
}
