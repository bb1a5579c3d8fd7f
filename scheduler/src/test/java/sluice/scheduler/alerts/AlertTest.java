package sluice.scheduler.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static sluice.testing.Psql.quote;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import sluice.engine.Engine;
import sluice.engine.RunReport;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.testing.WarehouseTest;

/** The base of tests that raise alerts: a job whose second row is bad, and a receiver. */
public abstract class AlertTest extends WarehouseTest {
    protected static final String ROW_VALUE = "private-value";
    static final Pace QUICK =
            new Pace(Duration.ofMillis(50), Duration.ofMillis(200), Duration.ofSeconds(30), Duration.ofMinutes(1));

    protected final DataSource source = database().owner().dataSource();
    protected final List<AutoCloseable> running = new ArrayList<>();
    Receiver receiver;

    @Override
    protected void install() {
        new Engine(source).init();
    }

    @BeforeEach
    void startAfresh() {
        sql("TRUNCATE dq.etl_dq_alert, dq.alert_outbox, dq.open_alerts, dq.schedules");
        stage("id int, quantity text", "(1, '5'), (2, '" + ROW_VALUE + "')");
        condition("QTY", "quantity::int > 10");
        rule("ID", "Not_Null", "{`columns`: [`id`]}");
        receiver = newReceiver();
    }

    @AfterEach
    void stopAll() throws Exception {
        for (AutoCloseable each : running) {
            each.close();
        }
        running.clear();
    }

    Receiver newReceiver() {
        Receiver created = new Receiver();
        running.add(created);
        return created;
    }

    void startSender(Map<String, String> environment, Pace pace) {
        running.add(AlertSender.start(source, environment, pace));
    }

    void deliverAll(Map<String, String> environment) {
        startSender(environment, QUICK);
        awaitEmptyOutbox();
    }

    void awaitEmptyOutbox() {
        psql().awaitTrue("SELECT NOT EXISTS (SELECT FROM dq.alert_outbox WHERE status = 'pending')");
    }

    protected void channel(String name, String kind, String target) {
        sql("INSERT INTO dq.etl_dq_alert (channel_name, kind, target) VALUES (%s, %s, %s)"
                .formatted(quote(name), quote(kind), quote(target)));
    }

    List<String> outbox() {
        return rows("SELECT event FROM dq.alert_outbox ORDER BY outbox_id");
    }

    protected void publish() {
        job("max_reject_percent = NULL");
        run(Ending.PUBLISHED);
    }

    protected void hold() {
        job("max_reject_percent = 0");
        run(Ending.HELD);
    }

    void failRun() {
        change("QTY", "dq_rule = 'missing > 10'");
        run(Ending.MISTAKE);
        change("QTY", "dq_rule = 'quantity::int > 10'");
    }

    /** A failure of any job, recorded as a run records it. */
    void recordFailure(String job, String message) {
        sql("""
                INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name) VALUES (%1$s, 'stage.orders') ON CONFLICT DO NOTHING;
                INSERT INTO dq.run_log (etl_job_name, run_date, parameters, transaction_id) VALUES (%1$s, '2020-01-01', '{}', 3);
                UPDATE dq.run_log SET status = 'failed', message = %2$s WHERE status = 'running'""".formatted(quote(job), quote(message)));
    }

    protected void missSchedule(String time) {
        job("cron_expression = '0 2 * * *'");
        sql(
                "DELETE FROM dq.schedules; INSERT INTO dq.schedules (etl_job_name, cron_expression, time_zone, next_fire_at)"
                        + " VALUES ('orders', '0 2 * * *', 'UTC', " + quote(time) + ")");
    }

    private void run(Ending expected) {
        RunReport report = new Engine(source).run(RunRequest.of("orders"));
        assertThat(report.ending()).as("%s", report.message()).isEqualTo(expected);
    }
}
