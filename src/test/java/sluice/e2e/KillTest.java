package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.testing.Psql;
import sluice.testing.TestDatabase;

/** Whenever a run dies, its tables are either wholly as they were or wholly as it would have left them. */
class KillTest extends CommandTest {
    private static final String RUN_BACKENDS =
            "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'sluice'";
    private static final String STATE = """
            SELECT (SELECT count(*) || ':' || sum(hashtext(o::text)) FROM stage.orders o),
                   (SELECT count(*) || ':' || sum(hashtext(o::text)) FROM stage.orders_dq o),
                   (SELECT count(*) || ':' || sum(hashtext(o::text)) FROM stage.orders_reject o)""";

    private void load(int batch) {
        sql("TRUNCATE stage.orders; INSERT INTO stage.orders SELECT n % 59000, CASE WHEN n % 50 = " + batch % 50
                + " THEN 'x' ELSE '" + batch + "' END FROM generate_series(1, 60000) n");
    }

    @BeforeEach
    void publishOnce() {
        stage("id int, quantity text", "");
        rule("DUP", "De_Dupe_Check", "{`keys`: [`id`]}");
        condition("QTY", "quantity::int < 0");
        load(0);
        sluice.run("run", "orders").expect(0);
    }

    @Test
    void losesAndDoublesNothingAtRandomMoments() throws InterruptedException {
        Random random = new Random(1);
        long span =
                Long.parseLong(value("SELECT (1200 * extract(epoch FROM finished_at - started_at))::int FROM dq.runs"));
        for (int batch = 1; batch <= Integer.getInteger("sluice.kills", 14); batch++) {
            load(batch);
            String before = value(STATE);
            String lastRun = value("SELECT max(run_id) FROM dq.runs");
            Command.Running run = sluice.start("run", "orders");
            psql().awaitTrue("SELECT max(run_id) > " + lastRun + " FROM dq.runs");
            // The moment is arbitrary: every outcome must hold up.
            run.process().waitFor(random.nextLong(span), TimeUnit.MILLISECONDS);
            if (batch % 3 == 0) {
                sql("SELECT pg_terminate_backend(pid) " + RUN_BACKENDS);
            } else {
                run.process().destroyForcibly();
            }
            run.finish();
            psql().awaitTrue("SELECT count(*) = 0 " + RUN_BACKENDS);

            String status = value("SELECT status FROM dq.runs ORDER BY run_id DESC LIMIT 1");
            if (!status.equals("published")) {
                assertThat(status).isEqualTo("failed");
                assertThat(value(STATE)).isEqualTo(before);
                sluice.run("run", "orders").expect(0);
            }
            assertThat(value("""
                    WITH routed AS (TABLE stage.orders_dq UNION ALL SELECT id, quantity FROM stage.orders_reject
                                    WHERE dq_run_id > %s)
                    SELECT count(*), (SELECT count(*) FROM (SELECT id, quantity FROM stage.orders EXCEPT ALL TABLE routed) lost)
                    FROM routed""".formatted(lastRun))).isEqualTo("60000|0");
        }
        assertThat(rows("SELECT status FROM dq.run_log")).contains("failed").doesNotContain("running");
    }

    @ParameterizedTest
    @ValueSource(strings = {"KILL", "TERM"})
    void freesTheJobWhenStoppedDuringALongRule(String signal) throws IOException {
        String before = value(STATE);
        condition("SLOW", "pg_advisory_xact_lock_shared(1) IS NULL");
        sql("SELECT pg_advisory_lock(1)");
        Command.Running run = sluice.start("run", "orders");
        psql().awaitBlockedSession();
        assertThat(sluice.run("run", "orders").expect(4).err()).contains("already running");

        run.signal(signal);
        assertThat(run.finish().err().contains("cancelled")).isEqualTo(signal.equals("TERM"));
        psql().awaitTrue("SELECT status = 'failed' FROM dq.runs ORDER BY run_id DESC LIMIT 1");
        assertThat(value(STATE)).isEqualTo(before);
        sql("SELECT pg_advisory_unlock(1)");
        sluice.run("run", "orders").expect(0);
    }

    @Test
    void initWorksAfterOneWasKilledHalfWay() {
        try (TestDatabase fresh = new TestDatabase();
                Psql dba = fresh.owner().connect()) {
            // An uncommitted table of the same name stops init in the middle of its changelog.
            dba.execute("CREATE SCHEMA dq");
            dba.execute("BEGIN; CREATE TABLE dq.run_log ()");
            Command command = Command.on(fresh.owner().url());
            Command.Running init = command.start("init");
            dba.awaitBlockedSession();
            init.process().destroyForcibly();
            init.finish();
            dba.execute("ROLLBACK");
            assertThat(command.run("init").expect(0).out()).isEqualTo("Created schema dq.\n");
        }
    }
}
