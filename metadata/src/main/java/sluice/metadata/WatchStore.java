package sluice.metadata;

import static sluice.metadata.generated.tables.AlertOutbox.ALERT_OUTBOX;
import static sluice.metadata.generated.tables.EtlDqAlert.ETL_DQ_ALERT;
import static sluice.metadata.generated.tables.EtlRtDailyJobs.ETL_RT_DAILY_JOBS;
import static sluice.metadata.generated.tables.OpenAlerts.OPEN_ALERTS;
import static sluice.metadata.generated.tables.RunLog.RUN_LOG;

import java.time.Duration;
import java.util.Set;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Finds the trouble that no run reports, and clears what the alerts no longer need. */
public record WatchStore(DSLContext sql) {

    public static WatchStore beside(Metadata metadata) {
        return new WatchStore(metadata.runs().sql());
    }

    /** Runs still recorded as running, though their transaction has ended. */
    public Set<Long> deadRuns() {
        return sql.selectFrom(RUN_LOG)
                .where("CASE WHEN status = 'running' THEN NOT dq.is_in_progress(transaction_id) END")
                .and(RUN_LOG.STATUS.eq(DSL.inline(RunStatus.RUNNING.label())))
                .fetchSet(RUN_LOG.RUN_ID);
    }

    public void alertOnOverdue() {
        sql.execute("SELECT dq.alert_on_overdue()");
    }

    /** Deletes alerts finished longer ago than this, and what is left of deleted channels and jobs. */
    public void clear(Duration age) {
        var channels = DSL.select(ETL_DQ_ALERT.CHANNEL_ID).from(ETL_DQ_ALERT);
        sql.deleteFrom(ALERT_OUTBOX)
                .where(ALERT_OUTBOX.FINISHED_AT.lt(OutboxStore.fromNow(age.negated())))
                .andNot(OutboxStore.isPending(ALERT_OUTBOX))
                .execute();
        sql.deleteFrom(ALERT_OUTBOX)
                .where(OutboxStore.isPending(ALERT_OUTBOX), ALERT_OUTBOX.CHANNEL_ID.notIn(channels))
                .execute();
        sql.deleteFrom(OPEN_ALERTS)
                .where(OPEN_ALERTS.CHANNEL_ID.notIn(channels))
                .or(OPEN_ALERTS.ETL_JOB_NAME.notIn(
                        DSL.select(ETL_RT_DAILY_JOBS.ETL_JOB_NAME).from(ETL_RT_DAILY_JOBS)))
                .execute();
    }
}
