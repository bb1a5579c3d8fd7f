package sluice.benchmarks;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import sluice.testing.Psql;
import sluice.testing.TestDatabase;

/** Small jobs, 1,000 unless a number is given, all due at once and run for the first time by one serve. */
public final class Scheduling {
    private Scheduling() {}

    public static void main(String[] arguments) throws IOException {
        int jobs = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1000;
        try (TestDatabase database = new TestDatabase();
                Psql psql = database.owner().connect()) {
            Fleet.create(database.owner(), jobs);
            Process serve = Fleet.serve(database.owner());
            try {
                psql.awaitTrue("SELECT count(*) > 0 FROM dq.qrtz_scheduler_state");
                psql.execute(
                        "UPDATE dq.etl_rt_daily_jobs SET cron_expression = to_char(now() AT TIME ZONE 'UTC' + '3 s', 'SS MI HH24 * * ?')");
                await().atMost(Duration.ofMinutes(10))
                        .pollInterval(Duration.ofSeconds(1))
                        .until(() -> psql.value("SELECT count(outcome) FROM dq.run_requests")
                                .equals("" + jobs));
                System.out.println(psql.value("""
                        SELECT format('%s published, %s a second', count(*),
                                      round(count(*) / extract(epoch FROM max(finished_at) - min(due_at)), 1))
                        FROM dq.run_requests WHERE outcome = 'published'"""));
            } finally {
                serve.destroy();
                serve.onExit().join();
            }
        }
    }
}
