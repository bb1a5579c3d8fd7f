package sluice.scheduler.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import jakarta.mail.internet.MimeMessage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import sluice.testing.Login;

class ChannelsTest extends AlertTest {
    private static final Map<String, String> PASSWORD = Map.of("SLUICE_ALERT_SMTP", "hush");

    @Test
    void slackGetsUsersTextAsText() {
        sql(
                "INSERT INTO dq.etl_dq_alert (channel_name, kind, target_variable) VALUES ('s', 'slack', 'SLUICE_ALERT_URL')");
        recordFailure("<!channel>", "a < b & *c*");
        deliverAll(Map.of("SLUICE_ALERT_URL", receiver.url() + "\n"));
        assertThat(receiver.values("text").get(0)).startsWith("Job &lt;!channel&gt; failed\na &lt; b &amp; *c*\nRun ");
        assertThat(receiver.values("mrkdwn")).containsExactly("false");
    }

    @Test
    void mailGoesToEachRecipientWithUsersTextAsText() throws Exception {
        GreenMail server = mailChannel();
        recordFailure("Größe\r\nX-Added: yes", "Broken.");
        deliverAll(Map.of());
        assertThat(server.getReceivedMessages()).hasSize(2);
        MimeMessage mail = server.getReceivedMessages()[0];
        assertThat(mail.getSubject()).isEqualTo("[Sluice] Job Größe X-Added: yes failed");
        assertThat(mail.getHeader("X-Added")).isNull();
        assertThat(mail.getMessageID()).contains(value("SELECT alert_id FROM dq.alert_outbox"));
        assertThat((String) mail.getContent()).contains("Broken.");
    }

    @Test
    void aPasswordIsNotSentInTheClearUnlessTheChannelSaysSo() throws Exception {
        GreenMail server = mailChannel();
        server.setUser("etl@example.org", "etl", "hush");
        sql("UPDATE dq.etl_dq_alert SET smtp_user = 'etl', secret_variable = 'SLUICE_ALERT_SMTP'");
        hold();
        startSender(PASSWORD, QUICK);
        psql().awaitTrue("SELECT last_error LIKE '%STARTTLS%' FROM dq.alert_outbox");
        assertThat(server.getReceivedMessages()).isEmpty();
        sql("UPDATE dq.etl_dq_alert SET smtp_security = 'none'");
        awaitEmptyOutbox();
        assertThat((String) server.getReceivedMessages()[0].getContent())
                .contains("2 read, 1 passed, 1 rejected")
                .doesNotContain(ROW_VALUE);
    }

    @Test
    void lineageHasEachRunsStartAndEndWithTheQualityFacets() {
        channel("lineage", "openlineage", receiver.url());
        sql("UPDATE dq.etl_dq_alert SET secret_variable = 'SLUICE_ALERT_TOKEN'");
        job("time_zone = 'Asia/Tokyo'");
        publish();
        hold();
        failRun();
        deliverAll(Map.of("SLUICE_ALERT_TOKEN", "hush"));

        assertThat(receiver.values("eventType")).containsExactly("START", "COMPLETE", "START", "FAIL", "START", "FAIL");
        assertThat(receiver.posts.get(0).headers().getFirst("Authorization")).isEqualTo("Bearer hush");
        List<JsonNode> events = receiver.posts.stream().map(Receiver.Post::body).toList();
        JsonNode complete = events.get(1);
        assertThat(complete.at("/run/runId"))
                .isEqualTo(events.get(0).at("/run/runId"))
                .isNotEqualTo(events.get(2).at("/run/runId"));
        Login login = database().owner();
        String stage = login.database() + ".stage.orders";
        assertThat(complete.at("/inputs/0/namespace").asText())
                .isEqualTo("postgres://" + login.host() + ":" + login.port());
        assertThat(complete.at("/inputs/0/name").asText()).isEqualTo(stage);
        assertThat(complete.path("outputs").findValuesAsText("name")).containsExactly(stage + "_reject", stage + "_dq");
        assertThat(events.get(3).path("outputs").findValuesAsText("name")).containsExactly(stage + "_reject");
        JsonNode facets = complete.at("/inputs/0/inputFacets");
        assertThat(facets.at("/dataQualityMetrics/rowCount").asInt()).isEqualTo(2);
        assertThat(facets.at("/dataQualityAssertions/assertions").toString())
                .isEqualTo("[{\"assertion\":\"ID\",\"success\":true},{\"assertion\":\"QTY\",\"success\":false}]");
        assertThat(events.get(5).at("/run/facets/errorMessage/message").asText())
                .contains("QTY");
        assertThat(events.toString()).doesNotContain(ROW_VALUE, login.password());
    }

    private GreenMail mailChannel() {
        GreenMail server = new GreenMail(ServerSetupTest.SMTP.dynamicPort());
        server.start();
        running.add(server::stop);
        sql("""
                INSERT INTO dq.etl_dq_alert (channel_name, kind, target, mail_from, smtp_host, smtp_port)
                VALUES ('mail', 'email', 'a@example.org, b@example.org', 'etl@example.org', '127.0.0.1', %d)""".formatted(server.getSmtp().getPort()));
        return server;
    }
}
