package sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.engine.Engine;
import sluice.engine.RunReport;
import sluice.engine.RunRequest;
import sluice.testing.WarehouseTest;

/** Takes a worker's steps one at a time, so that a test can tell what did not happen without waiting. */
class RequestQueueTest extends WarehouseTest {
    private final Engine engine = new Engine(database().owner().dataSource());
    private final RequestQueue queue = new RequestQueue(engine.database());

    @Override
    protected void install() {
        engine.init();
    }

    @BeforeEach
    void startAfresh() {
        stage("id int", "(1)");
        sql("""
                DELETE FROM dq.schedules;
                CREATE TABLE stage.customers AS SELECT 1 AS id;
                CREATE TABLE stage.child AS SELECT 1 AS id;
                INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name, depends_on)
                VALUES ('customers', 'stage.customers', '{}'), ('child', 'stage.child', '{orders,customers}');
                INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule)
                SELECT etl_job_name, stage_table_name, 'Row_Level_DQ_Reject', 'id < 0' FROM dq.etl_rt_daily_jobs""");
    }

    @Test
    void firesAChildOnceWhenBothParentsHavePublished() {
        for (String first : List.of("orders", "customers")) {
            publish(first);
            assertThat(work()).isEmpty();
            publish(first.equals("orders") ? "customers" : "orders");
            assertThat(work()).containsExactly("child published");
            assertThat(work()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "10 hours, 1 hour, 0",
        "10 hours, -1 minute, 0",
        "30 minutes, 1 minute, 1",
        "2 hours, 3 hours, 1",
        "6 days, 1 day, 1"
    })
    void waitsOnlyForAnOldParentThatIsAboutToRun(String age, String untilDue, int requests) {
        publishBothParents(age, untilDue);
        queue.sweep();
        assertThat(rows("SELECT 1 FROM dq.run_requests WHERE etl_job_name = 'child'"))
                .hasSize(requests);
    }

    @Test
    void firesAChildWithTheDateOfTheRunThatItWaitedFor() {
        publishBothParents("10 hours", "0");
        new Timetable(engine.database()).fire(Instant.now());
        assertThat(work()).containsExactly("orders published", "child published");
        assertThat(rows("SELECT DISTINCT run_date FROM dq.run_requests")).hasSize(1);
    }

    @Test
    void doesNotFireAChildIfTheRunThatItWaitedForFails() {
        publishBothParents("10 hours", "0");
        new Timetable(engine.database()).fire(Instant.now());
        change("orders", "dq_rule = 'absent < 0'");
        assertThat(work()).containsExactly("orders failed");
    }

    @ParameterizedTest
    @CsvSource({"11 hours, 0", "13 hours, 1"})
    void waitsTwelveHoursAtMost(String waited, int runs) {
        publishBothParents("3 hours", "1 hour");
        ageRuns(waited);
        publish("customers");
        assertThat(work()).hasSize(runs);
    }

    @Test
    void neverFiresAChildOfAnUnknownParentAndNamesItWhenAsked() {
        sql("UPDATE dq.etl_rt_daily_jobs SET depends_on = '{orders,custmers}' WHERE etl_job_name = 'child'");
        publish("orders");
        assertThat(work()).isEmpty();
        sql("SELECT dq.request_run('child')");
        assertThat(work()).containsExactly("child failed");
        assertThat(value("SELECT last_message FROM dq.job_status WHERE etl_job_name = 'child'"))
                .contains("custmers, which is not a job", "customers");
    }

    @Test
    void backsOffUntilTheRetriesRunOut() {
        sql("""
                CREATE FUNCTION stage.deadlock(int) RETURNS boolean LANGUAGE plpgsql
                AS 'BEGIN RAISE deadlock_detected; END';
                SELECT dq.request_run('orders')""");
        change("orders", "dq_rule = 'stage.deadlock(id)'");
        job("max_retries = 2, retry_delay = '10 minutes'");
        for (String minutes : List.of("10", "20")) {
            assertThat(work()).containsExactly("orders failed");
            assertThat(value("""
                    SELECT round(extract(epoch FROM retry_at - now()) / 60) FROM dq.job_status
                    WHERE etl_job_name = 'orders'""")).isEqualTo(minutes);
            sql("UPDATE dq.run_requests SET not_before = now()");
        }
        assertThat(work()).containsExactly("orders failed");
        assertThat(value("SELECT outcome, retries FROM dq.run_requests")).isEqualTo("failed|2");
    }

    @Test
    void doesNotRetryAMistake() {
        change("orders", "dq_rule = 'absent < 0'");
        sql("SELECT dq.request_run('orders')");
        assertThat(work()).containsExactly("orders failed");
        assertThat(value("SELECT outcome, retries FROM dq.run_requests")).isEqualTo("failed|0");
    }

    @Test
    void aJobIsOverdueFromItsLimitUntilItHasRun() {
        String overdue = "SELECT etl_job_name FROM dq.job_status WHERE is_overdue";
        sql("SELECT dq.request_run('orders'); UPDATE dq.run_requests SET due_at = now() - interval '50 minutes'");
        assertThat(rows(overdue)).isEmpty();
        job("overdue_after = '45 minutes'");
        assertThat(rows(overdue)).containsExactly("orders");
        job("is_paused = true");
        assertThat(rows(overdue)).isEmpty();
        job("is_paused = false");
        work();
        assertThat(rows(overdue)).isEmpty();
    }

    private void publish(String job) {
        assertThat(engine.run(new RunRequest(job, Map.of("run_date", "2024-01-01"), null))
                        .message())
                .isNull();
    }

    /** Customers has just published. Orders did so earlier, and has a yearly schedule that is moved to suit. */
    private void publishBothParents(String age, String untilDue) {
        publish("orders");
        job("cron_expression = '0 0 1 1 *'");
        new Timetable(engine.database()).refresh(Instant.now());
        sql("UPDATE dq.schedules SET next_fire_at = now() + interval '" + untilDue + "'");
        ageRuns(age);
        publish("customers");
    }

    private void ageRuns(String by) {
        sql(
                "UPDATE dq.run_log SET started_at = started_at - interval '%1$s', finished_at = finished_at - interval '%1$s'"
                        .formatted(by));
    }

    /** Runs all that is due, and returns how each run ended. */
    private List<String> work() {
        List<String> runs = new ArrayList<>();
        queue.sweep();
        for (Optional<RunRequest> next = claim(); next.isPresent(); next = claim()) {
            RunReport report = engine.run(next.get());
            queue.settle(next.get(), report, false);
            runs.add(report.job() + " " + report.ending().status());
        }
        return runs;
    }

    private Optional<RunRequest> claim() {
        // A child's request would otherwise wait a second.
        sql("UPDATE dq.run_requests SET not_before = now() WHERE reason = 'parents'");
        return queue.claim();
    }
}
