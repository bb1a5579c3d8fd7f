package sluice.scheduler;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Date;
import java.util.Properties;
import java.util.UUID;
import javax.sql.DataSource;
import org.apache.commons.lang3.ObjectUtils;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobKey;
import org.quartz.ObjectAlreadyExistsException;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;
import org.quartz.TriggerKey;
import org.quartz.impl.SchedulerRepository;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.impl.jdbcjobstore.JobStoreTX;
import org.quartz.impl.jdbcjobstore.PostgreSQLDelegate;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;

/** Quartz, on its clustered store: at a set time it rings in one of the processes that share the database. */
final class Alarm {
    private static final String NAME = "sluice";
    private static final JobKey RING = JobKey.jobKey("fire due schedules");
    /** A time this many seconds late gets a fresh trigger, in case a dead process holds its first one. */
    private static final long LATE_SECONDS = 5;

    private final Scheduler quartz;

    private record Connections(DataSource database) implements ConnectionProvider {
        @Override
        public Connection getConnection() throws SQLException {
            return database.getConnection();
        }

        @Override
        public void initialize() {}

        @Override
        public void shutdown() {}
    }

    Alarm(DataSource database) throws SchedulerException {
        String instance = UUID.randomUUID().toString();
        DBConnectionManager.getInstance().addConnectionProvider(instance, new Connections(database));
        synchronized (Alarm.class) {
            quartz = new StdSchedulerFactory(settings(instance)).getScheduler();
            // Quartz would hand this instance to the next caller in the JVM that asks for the same name.
            SchedulerRepository.getInstance().remove(NAME);
        }
    }

    void start(Runnable ring) throws SchedulerException {
        quartz.setJobFactory((trigger, scheduler) -> context -> ring.run());
        quartz.addJob(
                JobBuilder.newJob(Job.class).withIdentity(RING).storeDurably().build(), true);
        quartz.start();
    }

    /** A trigger is named after its time, so every process may set the same one. */
    void set(Instant time, Instant now) throws SchedulerException {
        Instant at = ObjectUtils.max(time, Instant.ofEpochSecond(now.getEpochSecond() / LATE_SECONDS * LATE_SECONDS));
        TriggerKey key = TriggerKey.triggerKey(at.toString());
        try {
            if (!quartz.checkExists(key)) {
                quartz.scheduleJob(TriggerBuilder.newTrigger()
                        .withIdentity(key)
                        .forJob(RING)
                        .startAt(Date.from(at))
                        .withSchedule(SimpleScheduleBuilder.simpleSchedule().withMisfireHandlingInstructionFireNow())
                        .build());
            }
        } catch (ObjectAlreadyExistsException sameMoment) {
            // Another process has just set it.
        }
    }

    void stop() throws SchedulerException {
        quartz.shutdown(false);
    }

    private static Properties settings(String instance) {
        Properties settings = new Properties();
        settings.setProperty("org.quartz.scheduler.instanceName", NAME);
        settings.setProperty("org.quartz.scheduler.instanceId", instance);
        // How soon a process sees a trigger that another has set. This is the least that Quartz allows.
        settings.setProperty("org.quartz.scheduler.idleWaitTime", "1000");
        settings.setProperty("org.quartz.threadPool.threadCount", "1");
        settings.setProperty("org.quartz.jobStore.class", JobStoreTX.class.getName());
        settings.setProperty("org.quartz.jobStore.driverDelegateClass", PostgreSQLDelegate.class.getName());
        settings.setProperty("org.quartz.jobStore.dataSource", instance);
        settings.setProperty("org.quartz.jobStore.tablePrefix", "dq.qrtz_");
        // Keeps Quartz from reading serialized Java objects out of the database.
        settings.setProperty("org.quartz.jobStore.useProperties", "true");
        settings.setProperty("org.quartz.jobStore.isClustered", "true");
        settings.setProperty("org.quartz.jobStore.clusterCheckinInterval", "5000");
        settings.setProperty("org.quartz.jobStore.dbRetryInterval", "1000");
        return settings;
    }
}
