package sluice.scheduler.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import sluice.engine.db.Session;
import sluice.metadata.Alert;
import sluice.metadata.Channel;
import sluice.metadata.OutboxStore;

class DeliveryTest extends AlertTest {

    @Test
    void aReceiverThatComesBackGetsEverythingInOrder() {
        channel("hook", "webhook", receiver.url());
        receiver.status = 503;
        hold();
        publish();
        startSender(Map.of(), QUICK);
        receiver.awaitPosts(2);
        receiver.status = 204;
        awaitEmptyOutbox();
        assertThat(receiver.values("event"))
                .startsWith("held", "held", "held")
                .endsWith("recovered")
                .containsOnlyOnce("recovered");
        assertThat(receiver.posts.stream()
                        .map(post -> post.headers().getFirst("Idempotency-Key"))
                        .distinct())
                .containsExactlyElementsOf(rows("SELECT alert_id FROM dq.alert_outbox ORDER BY outbox_id"));
    }

    @Test
    void theAlertOfASenderThatDiedIsSentWhenItsLeaseEnds() {
        channel("hook", "webhook", receiver.url());
        recordFailure("orders", "Broken.");
        Alert taken;
        try (Session dying = Session.begin(source)) {
            OutboxStore outbox = OutboxStore.beside(dying.metadata());
            Channel channel = outbox.channelsWithAlertsDue().get(0);
            taken = outbox.claim(channel, Duration.ofMillis(300)).orElseThrow();
            assertThat(outbox.claim(channel, Duration.ZERO)).isEmpty();
            dying.commit();
        }
        deliverAll(Map.of());
        assertThat(receiver.values("id")).containsExactly(taken.id().toString());
    }

    @Test
    void aSenderCutOffBeforeRecordingSendsAgainUnderTheSameId() {
        channel("hook", "webhook", receiver.url());
        recordFailure("orders", "Broken.");
        sql("""
                CREATE FUNCTION stage.cut_off() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END';
                CREATE TRIGGER cut_off BEFORE UPDATE ON dq.alert_outbox
                FOR EACH ROW WHEN (NEW.status = 'sent' AND NEW.attempts = 1) EXECUTE FUNCTION stage.cut_off()""");
        startSender(Map.of(), new Pace(QUICK.poll(), QUICK.watch(), QUICK.timeout(), Duration.ofMillis(300)));
        awaitEmptyOutbox();
        assertThat(receiver.values("id")).hasSize(2).containsOnly(value("SELECT alert_id FROM dq.alert_outbox"));
    }

    @Test
    void twoSendersSendEachAlertOnce() {
        channel("hook", "webhook", receiver.url());
        for (int i = 0; i < 30; i++) {
            recordFailure("job " + i, "Broken.");
        }
        startSender(Map.of(), QUICK);
        deliverAll(Map.of());
        assertThat(receiver.values("job")).hasSize(30).doesNotHaveDuplicates();
    }

    @Test
    void aChannelThatHangsDelaysNoOther() {
        Receiver hanging = newReceiver();
        hanging.status = Receiver.NO_ANSWER;
        channel("hanging", "webhook", hanging.url());
        recordFailure("first", "Broken.");
        startSender(Map.of(), QUICK);
        hanging.awaitPosts(1);
        channel("hook", "webhook", receiver.url());
        recordFailure("second", "Broken.");
        receiver.awaitPosts(1);
        assertThat(value("SELECT attempts, last_error FROM dq.alert_outbox WHERE etl_job_name = 'first'"))
                .isEqualTo("1|NULL");
    }

    @Test
    void silenceTimesOutAndARedirectIsNotFollowed() {
        channel("hook", "webhook", receiver.url());
        recordFailure("orders", "Broken.");
        receiver.status = Receiver.NO_ANSWER;
        startSender(Map.of(), new Pace(QUICK.poll(), QUICK.watch(), Duration.ofMillis(500), QUICK.lease()));
        psql().awaitTrue("SELECT last_error LIKE '%did not answer%' FROM dq.alert_outbox");
        receiver.status = 307;
        psql().awaitTrue("SELECT last_error LIKE '%HTTP 307%' FROM dq.alert_outbox");
        assertThat(receiver.posts).extracting(Receiver.Post::path).containsOnly("/hook");
    }

    @Test
    void anAlertThatIsRefusedDoesNotHoldUpTheNext() {
        channel("hook", "webhook", receiver.url());
        receiver.status = 400;
        recordFailure("orders", "Broken.");
        hold();
        deliverAll(Map.of());
        assertThat(rows("SELECT status, attempts FROM dq.alert_outbox")).containsExactly("refused|1", "refused|1");
    }

    @Test
    void aSecretThatIsMissingOrMalformedIsNamedButNotShown() {
        sql("""
                INSERT INTO dq.etl_dq_alert (channel_name, kind, target_variable)
                VALUES ('unset', 'slack', 'SLUICE_ALERT_UNSET'), ('malformed', 'slack', 'SLUICE_ALERT_URL')""");
        recordFailure("orders", "Broken.");
        startSender(Map.of("SLUICE_ALERT_URL", receiver.url() + "/hush hush"), QUICK);
        psql().awaitTrue("SELECT count(last_error) = 2 FROM dq.alert_outbox");
        assertThat(rows("TABLE dq.alert_outbox").toString())
                .contains("SLUICE_ALERT_UNSET is not set", "not an http or https URL")
                .doesNotContain("hush");
    }

    @Test
    void otherVariablesCannotBeReadEvenWithoutTheConstraint() {
        Channel channel = new Channel(1, "hook", Channel.Kind.WEBHOOK, receiver.url(), null, "PGPASSWORD", null, null);
        assertThatThrownBy(() -> Destination.of(channel, Map.of("PGPASSWORD", "hush")))
                .hasMessageContaining("SLUICE_ALERT_");
    }
}
