package sluice.scheduler.alerts;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;
import sluice.engine.db.Session;
import sluice.metadata.Alert;
import sluice.metadata.Channel;
import sluice.metadata.OutboxStore;

/** Takes one alert, sends it and records the result. It holds no connection while it waits for a receiver. */
record Courier(DataSource database, Map<String, String> environment, Pace pace, Poster poster) {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);

    private record Claim(Channel channel, Alert alert) {}

    /** Returns whether to go straight on to the channel's next alert. */
    boolean deliverNext(long channelId) {
        return claim(channelId).map(this::deliver).orElse(false);
    }

    private Optional<Claim> claim(long channelId) {
        try (Session session = Session.begin(database)) {
            OutboxStore outbox = OutboxStore.beside(session.metadata());
            Optional<Claim> claim = outbox.activeChannel(channelId)
                    .flatMap(channel -> outbox.claim(channel, pace.lease()).map(alert -> new Claim(channel, alert)));
            session.commit();
            return claim;
        }
    }

    private boolean deliver(Claim claim) {
        Alert alert = claim.alert();
        try {
            send(claim.channel(), alert);
        } catch (Undelivered e) {
            if (e.isRefused()) {
                record(outbox -> outbox.refused(alert, e.reason()));
            } else {
                record(outbox -> outbox.retry(alert, e.reason(), pace.waitAfter(alert.attempt())));
            }
            log(
                    LOG.atWarn().addKeyValue("error", e.reason()),
                    claim,
                    e.isRefused() ? "Alert refused" : "Alert not sent");
            return e.isRefused();
        }
        record(outbox -> outbox.sent(alert));
        log(LOG.atInfo(), claim, "Alert sent");
        return true;
    }

    private void send(Channel channel, Alert alert) throws Undelivered {
        Destination destination = Destination.of(channel, environment);
        switch (channel.kind()) {
            case WEBHOOK -> poster.post(destination, alert.id(), new Wording(alert).webhook());
            case SLACK -> poster.post(destination, alert.id(), new Wording(alert).slack());
            case OPENLINEAGE -> poster.post(destination, alert.id(), lineage(channel, alert));
            case EMAIL -> new Mailer(pace.timeout()).send(requireNonNull(channel.smtp()), destination, alert);
        }
    }

    private JsonNode lineage(Channel channel, Alert alert) {
        try (Session session = Session.begin(database)) {
            return new LineageEvent(alert, Datasets.of(session, channel.datasetNamespace())).json();
        }
    }

    private void record(Consumer<OutboxStore> result) {
        try (Session session = Session.begin(database)) {
            result.accept(OutboxStore.beside(session.metadata()));
            session.commit();
        }
    }

    private static void log(LoggingEventBuilder line, Claim claim, String message) {
        line.addKeyValue("channel", claim.channel().name())
                .addKeyValue("job", claim.alert().job())
                .addKeyValue("event", claim.alert().event().label())
                .addKeyValue("alert_id", claim.alert().id())
                .addKeyValue("attempt", claim.alert().attempt())
                .log(message);
    }
}
