package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import sluice.metadata.Json;
import sluice.testing.Login;

class OperationTest extends CommandTest {

    @Test
    void runsParentsFirstAndRefusesACycle() {
        stage("id int", "(1)");
        condition("ID", "id < 0");
        sql("""
                INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name, dq_stage_table_name, reject_table_name, depends_on)
                VALUES ('child', 'stage.orders', 'stage.good', 'stage.bad', '{orders}')""");
        sluice.run("run", "child", "orders").expect(0);
        assertThat(rows("SELECT etl_job_name FROM dq.runs ORDER BY run_id")).containsExactly("orders", "child");

        job("depends_on = '{child}', cron_expression = 'nightly'");
        assertThat(sluice.run("run", "child", "orders").expect(2).err()).contains("cycle");
        assertThat(sluice.run("check").expect(2).out()).contains("cycle", "'nightly' is not valid");
    }

    @Test
    void pausesAndResumesASchedule() {
        job("cron_expression = '30 2 * * *'");
        sluice.run("pause", "orders").expect(0);
        assertThat(sluice.run("status").expect(0).out()).contains("paused").doesNotContain("T02:30");
        sluice.run("resume", "orders").expect(0);
        assertThat(sluice.run("status", "--json").expect(0).out()).contains("T02:30:00Z");
    }

    @Test
    void showsAJobAsOverdueThoughNoSchedulerRuns() {
        job("cron_expression = '30 2 * * *'");
        sql("""
                INSERT INTO dq.schedules
                SELECT etl_job_name, cron_expression, time_zone, '2024-01-01 02:30Z' FROM dq.etl_rt_daily_jobs""");
        assertThat(sluice.run("status").expect(0).out()).contains("OVERDUE since 2024-01-01T02:30:00Z");
    }

    @Test
    void cancelsAServersRunAndHoldsRequestsWhilePaused() {
        stage("id int", "(1)");
        condition("GATE", "pg_advisory_xact_lock_shared(id) IS NULL");
        sql("SELECT pg_advisory_lock(1), dq.request_run('orders')");
        whileServing(() -> {
            psql().awaitBlockedSession();
            assertThat(sluice.run("cancel", "orders").expect(0).out()).contains("was cancelled");
            sql("SELECT pg_advisory_unlock(1)");

            sluice.run("pause", "orders").expect(0);
            // The later request's outcome shows that the workers have passed over the paused job's.
            sql("""
                    INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name) VALUES ('later', 'stage.absent');
                    SELECT dq.request_run('orders'), dq.request_run('later')""");
            psql().awaitTrue("SELECT outcome IS NOT NULL FROM dq.run_requests WHERE etl_job_name = 'later'");
            assertThat(rows("SELECT status FROM dq.runs WHERE etl_job_name = 'orders'"))
                    .containsExactly("failed");

            sluice.run("resume", "orders").expect(0);
            psql().awaitTrue("SELECT every(outcome IS NOT NULL) FROM dq.run_requests");
        });
        assertThat(rows("SELECT outcome FROM dq.run_requests WHERE etl_job_name = 'orders' ORDER BY request_id"))
                .containsExactly("cancelled", "published");
    }

    @Test
    void keepsValuesAndPasswordsOutOfTheLogAndTheAlerts() {
        stage("id text", "('Ada Lovelace')");
        condition("ID", "id::int < 0");
        job("max_reject_percent = 0");
        // The variable is not set, so the alert stays in the outbox.
        sql("""
                INSERT INTO dq.etl_dq_alert (channel_name, kind, target_variable)
                VALUES ('team', 'webhook', 'SLUICE_ALERT_UNSET');
                SELECT dq.request_run('orders')""");
        String log = whileServing(() -> psql().awaitTrue("SELECT outcome IS NOT NULL FROM dq.run_requests"));
        assertThat(rows("SELECT id FROM stage.orders_reject")).containsExactly("Ada Lovelace");
        assertThat(List.of(log, value("DELETE FROM dq.alert_outbox alert RETURNING alert")))
                .allSatisfy(text -> assertThat(text)
                        .contains("held", "rows_rejected")
                        .doesNotContain("Lovelace", database().owner().password()));
        sql("DELETE FROM dq.etl_dq_alert");
    }

    @Test
    void printsJsonForEachJobWhenItCannotConnect() {
        Login owner = database().owner();
        Login absent =
                new Login(owner.host(), owner.port(), owner.database() + "_absent", owner.role(), owner.password());
        Command.Result result = Command.on(absent.url()).run("run", "orders", "child", "--json");
        assertThat(result.exitCode()).isGreaterThan(1);
        assertThat(result.out().lines().map(Json::parse))
                .extracting(line ->
                        line.path("job").asText() + " " + line.path("status").asText())
                .containsExactly("orders failed", "child failed");
    }

    /** Returns the log. With one worker, requests are answered in order. */
    private String whileServing(Runnable steps) {
        Command.Running serve = sluice.start("serve", "--port", "0", "--workers", "1", "--grace", "0");
        try {
            steps.run();
        } finally {
            serve.process().destroy();
        }
        return serve.finish().expect(143).err();
    }
}
