package sluice.benchmarks;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import sluice.embedded.EmbeddedServer;
import sluice.testing.Login;
import sluice.testing.Psql;

/** Two serve processes append 50 jobs' batches, through a kill -9 in each round and one database restart. */
public final class Soak {
    private static final int JOBS = 50;

    private Soak() {}

    public static void main(String[] arguments) throws IOException {
        int rounds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 16;
        EmbeddedServer server = new EmbeddedServer(Path.of("benchmarks/target/soak"));
        server.delete();
        EmbeddedServer.Address address = server.start();
        Login login = new Login("127.0.0.1", address.port(), "postgres", "sluice", address.password());
        Fleet.create(login, JOBS);
        ask(login, """
                CREATE TABLE facts (job text, batch int, id int);
                UPDATE dq.etl_rt_daily_jobs
                SET cron_expression = '0/20 * * * * ?', retry_delay = '1 s', load_params = '{"table": "public.facts", "mode": "append"}'""");
        Process[] serves = {Fleet.serve(login), Fleet.serve(login)};
        try {
            for (int round = 1; round <= rounds; round++) {
                for (int job = 1; job <= JOBS; job++) {
                    ask(login, """
                            TRUNCATE stage.j%1$d;
                            INSERT INTO stage.j%1$d (job, batch, id) SELECT 'j%1$d', %2$d, generate_series(1, 20);
                            SELECT dq.request_run('j%1$d')""".formatted(job, round));
                }
                String loaded = "SELECT count(DISTINCT job) >= %d FROM facts WHERE batch = " + round;
                awaitTrue(login, loaded.formatted(10));
                serves[round % 2].destroyForcibly().onExit().join();
                serves[round % 2] = Fleet.serve(login);
                if (round == (rounds + 1) / 2) {
                    server.stop();
                    server.start();
                }
                awaitTrue(login, loaded.formatted(JOBS));
            }
            ask(login, "UPDATE dq.etl_rt_daily_jobs SET cron_expression = NULL");
            awaitTrue(login, "SELECT count(*) = count(outcome) FROM dq.run_requests");
            awaitTrue(login, "SELECT bool_and(status <> 'running') FROM dq.run_log");
            System.out.println("Runs: " + ask(login, "SELECT status, count(*) FROM dq.run_log GROUP BY 1"));
            String rows = ask(login, "SELECT count(*), count(DISTINCT facts) FROM facts WHERE batch > 0");
            String wanted = "%1$d|%1$d".formatted(rounds * JOBS * 19);
            System.out.println("Warehouse rows|distinct: " + rows + ", wanted " + wanted);
            if (!rows.equals(wanted)) {
                throw new IllegalStateException("A batch was lost or loaded twice.");
            }
        } finally {
            serves[0].destroyForcibly();
            serves[1].destroyForcibly();
            server.delete();
        }
    }

    private static void awaitTrue(Login login, String sql) {
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(300))
                .until(() -> ask(login, sql).equals("t"));
    }

    private static String ask(Login login, String sql) {
        try (Psql psql = login.connect()) {
            return String.join(" ", psql.rows(sql));
        }
    }
}
