package sluice.metadata;

import static sluice.metadata.generated.tables.AlertOutbox.ALERT_OUTBOX;
import static sluice.metadata.generated.tables.EtlDqAlert.ETL_DQ_ALERT;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import sluice.metadata.generated.tables.AlertOutbox;
import sluice.metadata.generated.tables.records.EtlDqAlertRecord;

/** Hands the alerts of dq.alert_outbox to senders, and records how they fared. */
public record OutboxStore(DSLContext sql) {

    public static OutboxStore beside(Metadata metadata) {
        return new OutboxStore(metadata.runs().sql());
    }

    public List<Channel> channelsWithAlertsDue() {
        return sql.selectFrom(ETL_DQ_ALERT)
                .where(ETL_DQ_ALERT.IS_ACTIVE)
                .andExists(DSL.selectFrom(ALERT_OUTBOX)
                        .where(ALERT_OUTBOX.CHANNEL_ID.eq(ETL_DQ_ALERT.CHANNEL_ID), isDue(ALERT_OUTBOX)))
                .fetch(OutboxStore::channel);
    }

    /**
     * Takes the channel's next alert, which no other sender gets until the lease ends. One job's alerts go in order,
     * so that nobody hears of a failure after its recovery.
     */
    public Optional<Alert> claim(Channel channel, Duration lease) {
        AlertOutbox next = ALERT_OUTBOX.as("next");
        AlertOutbox earlier = ALERT_OUTBOX.as("earlier");
        return sql.update(ALERT_OUTBOX)
                .set(ALERT_OUTBOX.ATTEMPTS, ALERT_OUTBOX.ATTEMPTS.plus(1))
                .set(ALERT_OUTBOX.NEXT_ATTEMPT_AT, fromNow(lease))
                .where(ALERT_OUTBOX.OUTBOX_ID.eq(DSL.select(next.OUTBOX_ID)
                        .from(next)
                        .where(next.CHANNEL_ID.eq(channel.id()), isDue(next))
                        .andNotExists(DSL.selectFrom(earlier)
                                .where(earlier.CHANNEL_ID.eq(next.CHANNEL_ID), isPending(earlier))
                                .and(earlier.ETL_JOB_NAME.eq(next.ETL_JOB_NAME))
                                .and(earlier.OUTBOX_ID.lt(next.OUTBOX_ID)))
                        .orderBy(next.NEXT_ATTEMPT_AT)
                        .limit(DSL.inline(1))
                        .forUpdate()
                        .skipLocked()))
                .returning()
                .fetchOptional()
                .map(row -> new Alert(
                        row.getOutboxId(),
                        row.getAlertId(),
                        Label.parse(Alert.Event.class, row.getEvent()),
                        row.getEtlJobName(),
                        Json.objectOf(row.getFacts()),
                        row.getCreatedAt().toInstant(),
                        row.getAttempts()));
    }

    /** The channel as it is now, unless it has been deleted or switched off. */
    public Optional<Channel> activeChannel(long id) {
        return sql.fetchOptional(ETL_DQ_ALERT, ETL_DQ_ALERT.CHANNEL_ID.eq(id).and(ETL_DQ_ALERT.IS_ACTIVE))
                .map(OutboxStore::channel);
    }

    public void sent(Alert alert) {
        finish(alert, "sent", null);
    }

    public void refused(Alert alert, String error) {
        finish(alert, "refused", error);
    }

    /** Leaves alone an alert that another sender has taken since. */
    public void retry(Alert alert, String error, Duration wait) {
        sql.update(ALERT_OUTBOX)
                .set(ALERT_OUTBOX.LAST_ERROR, error)
                .set(ALERT_OUTBOX.NEXT_ATTEMPT_AT, fromNow(wait))
                .where(ALERT_OUTBOX.OUTBOX_ID.eq(alert.outboxId()), ALERT_OUTBOX.ATTEMPTS.eq(alert.attempt()))
                .execute();
    }

    private void finish(Alert alert, String status, @Nullable String error) {
        sql.update(ALERT_OUTBOX)
                .set(ALERT_OUTBOX.STATUS, status)
                .set(ALERT_OUTBOX.LAST_ERROR, error)
                .set(ALERT_OUTBOX.FINISHED_AT, fromNow(Duration.ZERO))
                .where(ALERT_OUTBOX.OUTBOX_ID.eq(alert.outboxId()), isPending(ALERT_OUTBOX))
                .execute();
    }

    /** By the database's clock, the only one that all senders share. */
    static Field<OffsetDateTime> fromNow(Duration time) {
        return DSL.field("now() + {0} * interval '1 millisecond'", OffsetDateTime.class, DSL.inline(time.toMillis()));
    }

    static Condition isPending(AlertOutbox outbox) {
        return outbox.STATUS.eq(DSL.inline("pending"));
    }

    private static Condition isDue(AlertOutbox outbox) {
        return isPending(outbox).and(outbox.NEXT_ATTEMPT_AT.le(fromNow(Duration.ZERO)));
    }

    private static Channel channel(EtlDqAlertRecord row) {
        Channel.Kind kind = Label.parse(Channel.Kind.class, row.getKind());
        Channel.Smtp smtp = kind == Channel.Kind.EMAIL
                ? new Channel.Smtp(
                        row.getMailFrom(),
                        row.getSmtpHost(),
                        row.getSmtpPort(),
                        row.getSmtpUser(),
                        row.getSmtpSecurity())
                : null;
        return new Channel(
                row.getChannelId(),
                row.getChannelName(),
                kind,
                row.getTarget(),
                row.getTargetVariable(),
                row.getSecretVariable(),
                smtp,
                row.getDatasetNamespace());
    }
}
