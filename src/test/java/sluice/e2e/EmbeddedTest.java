package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sluice.testing.Login;
import sluice.testing.Psql;

class EmbeddedTest {

    @Test
    void runsTheDemoOnAServerThatIsPrivateAndLasting(@TempDir Path folder) throws SQLException {
        Command sluice =
                new Command(Map.of("SLUICE_HOME", folder.resolve("my home").toString()));
        try {
            Command.Running rival = sluice.start("db", "url");
            assertThat(sluice.run("demo").expect(0).out())
                    .contains("published", "orders_reject", "DEMO-DUP", "\"two\"");
            URI url = URI.create(rival.finish().expect(0).out().strip());
            String[] login = url.getUserInfo().split(":");

            sluice.run("db", "stop").expect(0);
            assertThat(sluice.run("run", "demo_orders", "--json")
                            .expect(0)
                            .json()
                            .path("repeat_of")
                            .asInt())
                    .isOne();
            try (Psql psql = new Login(url.getHost(), url.getPort(), "postgres", login[0], login[1]).connect()) {
                assertThat(psql.value("SELECT current_setting('fsync'), current_setting('listen_addresses')"))
                        .isEqualTo("on|127.0.0.1");
            }
            assertThatThrownBy(new Login(url.getHost(), url.getPort(), "postgres", login[0], "guess")::connect)
                    .hasMessageContaining("password authentication failed");
            sluice.run("demo").expect(0);
        } finally {
            sluice.run("db", "delete", "--yes").expect(0);
        }
    }

    @Test
    void serveRetriesARunAndKeepsItsScheduleThroughARestart(@TempDir Path folder) {
        Command sluice = new Command(Map.of("SLUICE_HOME", folder.toString()));
        Command.Running serve = sluice.start("serve", "--port", "0", "--grace", "0");
        try {
            URI url = URI.create(sluice.run("db", "url").expect(0).out().strip());
            String[] user = url.getUserInfo().split(":");
            Login login = new Login(url.getHost(), url.getPort(), "postgres", user[0], user[1]);
            try (Psql psql = login.connect()) {
                psql.awaitTrue("SELECT to_regclass('dq.run_requests') IS NOT NULL");
                psql.execute("""
                        SELECT pg_advisory_lock(1);
                        CREATE TABLE public.orders AS SELECT 1 AS id;
                        INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name, cron_expression, retry_delay)
                        VALUES ('orders', 'public.orders', '* * * * * ?', '10 ms');
                        INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule)
                        VALUES ('GATE', 'public.orders', 'Row_Level_DQ_Reject', 'pg_advisory_xact_lock_shared(id) IS NULL')""");
                psql.awaitBlockedSession();
                sluice.run("db", "stop").expect(0);
            }
            sluice.run("db", "url").expect(0);
            try (Psql psql = login.connect()) {
                psql.awaitTrue("""
                        SELECT count(*) > 0 FROM dq.run_requests
                        WHERE outcome = 'published' AND due_at > pg_postmaster_start_time()""");
                assertThat(psql.value("SELECT status FROM dq.runs ORDER BY run_id LIMIT 1"))
                        .isEqualTo("failed");
                assertThat(psql.value("SELECT outcome FROM dq.run_requests ORDER BY request_id LIMIT 1"))
                        .isEqualTo("published");
            }
        } finally {
            serve.process().destroy();
            serve.finish();
            sluice.run("db", "delete", "--yes").expect(0);
        }
    }
}
