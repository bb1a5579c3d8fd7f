package sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.quartz.SchedulerException;
import sluice.engine.Engine;
import sluice.engine.RunRequest;
import sluice.testing.Login;
import sluice.testing.Psql;
import sluice.testing.WarehouseTest;

class ServerTest extends WarehouseTest {
    private final DataSource source = database().owner().dataSource();

    @Override
    protected void install() {
        new Engine(source).init();
    }

    @BeforeEach
    void startAfresh() {
        stage("id int", "(1)");
        condition("GATE", "pg_advisory_xact_lock_shared(id) IS NULL");
    }

    private Server serve() throws SchedulerException {
        Server server = new Server(source, 2, Duration.ZERO);
        server.start();
        return server;
    }

    @Test
    void catchesUpOnceAndDoesNotFireForAnEdit() {
        Timetable timetable = new Timetable(source);
        job("cron_expression = '30 2 * * *', time_zone = 'Asia/Tokyo'");
        timetable.refresh(Instant.parse("2024-01-01T00:00:00Z"));
        timetable.fire(Instant.parse("2024-01-04T00:00:00Z"));
        job("cron_expression = '0 1 * * *'");
        timetable.fire(Instant.parse("2024-01-09T00:00:00Z"));
        assertThat(rows("SELECT run_date FROM dq.run_requests")).containsExactly("2024-01-04");
    }

    @Test
    void firesOnScheduleBesideABadOne() throws SchedulerException {
        sql(
                "INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name, cron_expression) VALUES ('bad', 't', 'x')");
        try (Server ignored = serve()) {
            job("cron_expression = '* * * * * ?'");
            psql().awaitTrue("SELECT count(*) > 1 FROM dq.runs WHERE status = 'published'");
            assertThat(rows("SELECT etl_job_name FROM dq.job_status WHERE schedule_error IS NOT NULL"))
                    .containsExactly("bad");
        }
    }

    @Test
    void firesAChildWhoeverRanItsParent() throws SchedulerException {
        sql("""
                INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name, dq_stage_table_name, reject_table_name, depends_on)
                VALUES ('child', 'stage.orders', 'stage.good', 'stage.bad', '{orders}')""");
        try (Server ignored = serve()) {
            new Engine(source).run(RunRequest.of("orders"));
            psql().awaitTrue("SELECT count(outcome) > 0 FROM dq.run_requests");
            assertThat(rows("SELECT etl_job_name, outcome FROM dq.run_requests"))
                    .containsExactly("child|published");
        }
    }

    @Test
    void needsNoMoreThanTheOperatorRole() throws SchedulerException {
        database().createRoles();
        new Engine(source).init();
        Login login = database().newMember("operator");
        sql("GRANT ALL ON SCHEMA stage TO %1$s; GRANT SELECT ON stage.orders TO %1$s".formatted(login.role()));
        job("cron_expression = '* * * * * ?', flag_stage = false");
        try (Server server = new Server(login.dataSource(), 1, Duration.ZERO)) {
            server.start();
            psql().awaitTrue("SELECT bool_or(outcome = 'published') FROM dq.run_requests");
            Operator operator = new Operator(login.dataSource());
            assertThat(operator.setPaused(List.of("orders"), true)).containsExactly("orders");
            operator.cancel("orders");
        }
    }

    @Test
    void takesALoadersRequestOnlyIfItCommits() {
        Login login = database().newLogin();
        sql("GRANT USAGE ON SCHEMA dq TO %1$s; GRANT EXECUTE ON FUNCTION dq.request_run TO %1$s"
                .formatted(login.role()));
        try (Psql loader = login.connect()) {
            loader.execute("BEGIN; SELECT dq.request_run('orders', 'lost'); ROLLBACK");
            loader.execute("SELECT dq.request_run('orders', 'kept')");
        }
        assertThat(rows("SELECT batch_id FROM dq.run_requests")).containsExactly("kept");
    }

    @ParameterizedTest
    @CsvSource({"terminate, published", "cancel, cancelled", "timeout, failed", "stop, published"})
    void retriesOnlyWhatMayPass(String mishap, String outcome) throws SchedulerException {
        job("retry_delay = '10 ms', timeout = " + (mishap.equals("timeout") ? "'1 s'" : "NULL"));
        sql("SELECT pg_advisory_lock(1), dq.request_run('orders')");
        try (Server ignored = serve()) {
            psql().awaitBlockedSession();
            switch (mishap) {
                case "terminate" ->
                    sql(
                            "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))");
                case "cancel" -> new Operator(source).cancel("orders");
                default -> {}
            }
            if (!mishap.equals("stop")) {
                psql().awaitTrue("SELECT bool_or(status = 'failed') FROM dq.run_log");
            }
        } finally {
            sql("SELECT pg_advisory_unlock(1)");
        }
        try (Server ignored = serve()) {
            psql().awaitTrue("SELECT outcome IS NOT NULL FROM dq.run_requests");
        }
        assertThat(value("SELECT outcome FROM dq.run_requests")).isEqualTo(outcome);
        assertThat(value("SELECT status FROM dq.runs ORDER BY run_id LIMIT 1")).isEqualTo("failed");
    }
}
