package sluice.scheduler.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.LoggerFactory;
import sluice.metadata.Json;
import sluice.scheduler.alerts.AlertTest;
import sluice.sql.Mistake;

class MonitorTest extends AlertTest {
    private final HttpClient client = HttpClient.newHttpClient();

    @Test
    void readinessFollowsTheSchedulerAndTheDatabaseWhileHealthDoesNot() throws Exception {
        PGSimpleDataSource database = (PGSimpleDataSource) database().owner().dataSource();
        AtomicBoolean scheduler = new AtomicBoolean();
        Monitor monitor = start(database, scheduler::get);
        assertThat(get(monitor, "/ready").statusCode()).isEqualTo(503);
        scheduler.set(true);
        assertThat(get(monitor, "/ready").statusCode()).isEqualTo(200);

        database.setDatabaseName("no_such_database");
        assertThat(get(monitor, "/ready").statusCode()).isEqualTo(503);
        assertThat(get(monitor, "/metrics").statusCode()).isEqualTo(503);
        assertThat(get(monitor, "/health").statusCode()).isEqualTo(200);
        database.setDatabaseName(database().owner().database());
        assertThat(get(monitor, "/ready").statusCode()).isEqualTo(200);
    }

    @Test
    void metricsComeFromTheDatabase() throws Exception {
        sql("INSERT INTO dq.etl_dq_alert (channel_name, kind, target_variable, events)"
                + " VALUES ('hook', 'webhook', 'SLUICE_ALERT_UNSET', '{held}')");
        sql("INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name) VALUES (E'größe\"\\n', 'stage.other')");
        publish();
        sql("UPDATE dq.run_log SET finished_at = to_timestamp(1000)");
        hold();
        missSchedule("2020-01-01 02:00Z");
        String orders = "{etl_job=\"orders\",group=\"default\"";
        assertThat(get(start(source, () -> true), "/metrics").body().lines())
                .contains(
                        "sluice_job_last_status" + orders + ",status=\"held\"} 1.0",
                        "sluice_job_last_status" + orders + ",status=\"published\"} 0.0",
                        "sluice_job_last_rows" + orders + ",kind=\"read\"} 2.0",
                        "sluice_job_last_success_timestamp_seconds" + orders + "} 1000.0",
                        "sluice_job_overdue" + orders + "} 1.0",
                        "sluice_job_overdue{etl_job=\"größe\\\"\\n\",group=\"default\"} 0.0",
                        "sluice_alerts_pending{channel=\"hook\"} 1.0")
                .anyMatch(line -> line.startsWith("sluice_job_last_duration_seconds" + orders));
    }

    @Test
    void aPortInUseIsAMistake() {
        int port = start(source, () -> true).port();
        assertThatThrownBy(() -> Monitor.start(source, "127.0.0.1", port, Map.of(), () -> true))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining("127.0.0.1:" + port)
                .hasMessageContaining("--port");
    }

    @Test
    void aLogLineIsOneJsonObjectWithNoRowValue() {
        JsonLog.switchOn();
        PrintStream stderr = System.err;
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        System.setErr(new PrintStream(written, true, UTF_8));
        try {
            sql("SELECT quantity::int FROM stage.orders");
        } catch (IllegalStateException e) {
            LoggerFactory.getLogger("sluice.test")
                    .atWarn()
                    .setCause(e)
                    .addKeyValue("job", "a\nb")
                    .addKeyValue("run_id", 7)
                    .log("Failed");
        } finally {
            System.setErr(stderr);
        }
        assertThat(written.toString(UTF_8)).hasLineCount(1).doesNotContain(ROW_VALUE);
        JsonNode line = Json.parse(written.toString(UTF_8));
        assertThat(line.path("job").asText()).isEqualTo("a\nb");
        assertThat(line.path("run_id").intValue()).isEqualTo(7);
        assertThat(line.path("error").asText()).contains("22P02");
    }

    private Monitor start(DataSource database, BooleanSupplier ready) {
        Monitor monitor = Monitor.start(database, "127.0.0.1", 0, Map.of(), ready);
        running.add(monitor);
        return monitor;
    }

    private HttpResponse<String> get(Monitor monitor, String path) throws Exception {
        URI address = URI.create("http://127.0.0.1:" + monitor.port() + path);
        return client.send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString());
    }
}
