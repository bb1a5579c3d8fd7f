package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import sluice.engine.RunReport.Ending;
import sluice.engine.db.Cancellation;
import sluice.metadata.RowCounts;
import sluice.testing.Psql;

/** Runs beside loaders, other runs and failures. A rule that waits for a lock holds a run at a known point. */
class ConcurrencyTest extends EngineTest {
    private static final String BLOCKED =
            "(SELECT pid FROM pg_locks WHERE NOT granted AND locktype = 'advisory' AND database ="
                    + " (SELECT oid FROM pg_database WHERE datname = current_database()))";

    private final ExecutorService threads = Executors.newCachedThreadPool();

    @BeforeEach
    void loadWithARuleThatCanBeStopped() {
        stage("n int", "(1), (-1)");
        condition("NEG", "pg_advisory_xact_lock_shared(1)::text = '' AND n < 0");
    }

    private Future<RunReport> startAndStop(Cancellation cancellation) {
        sql("SELECT pg_advisory_lock(1)");
        Future<RunReport> run = threads.submit(() -> engine.run(RunRequest.of("orders"), step -> {}, cancellation));
        psql().awaitBlockedSession();
        return run;
    }

    private void letGo() {
        sql("SELECT pg_advisory_unlock_all()");
    }

    @Test
    void runsAJobOnceAtATime() throws Exception {
        Future<RunReport> first = startAndStop(new Cancellation());
        expect(Ending.ALREADY_RUNNING, run());
        assertThat(rows("SELECT status FROM dq.runs")).containsExactly("running");
        letGo();
        expect(Ending.PUBLISHED, first.get());
    }

    @Test
    void makesALoaderWaitAndLosesNoneOfItsRows() throws Exception {
        Future<RunReport> run = startAndStop(new Cancellation());
        try (Psql loader = database().owner().connect()) {
            String pid = loader.value("SELECT pg_backend_pid()");
            Future<?> load = threads.submit(() -> loader.execute("INSERT INTO stage.orders (n) VALUES (-2)"));
            psql().awaitTrue("SELECT cardinality(pg_blocking_pids(" + pid + ")) > 0");
            letGo();
            load.get();
        }
        assertThat(run.get().counts()).isEqualTo(new RowCounts(2, 1, 0));
        assertThat(passed("n")).containsExactly("1");
        assertThat(value("SELECT count(*) FROM stage.orders")).isEqualTo("3");
    }

    @Test
    void checksWhatALoaderItWaitedForLeftBehind() throws Exception {
        sql("BEGIN; DROP TABLE stage.orders; CREATE TABLE stage.orders (n, note) AS VALUES (5, 'new'), (-5, 'new')");
        Future<RunReport> run = threads.submit(this::run);
        psql().awaitBlockedSession();
        sql("COMMIT");
        expect(Ending.PUBLISHED, run.get());
        assertThat(passed("*")).containsExactly("5|new");
    }

    @Test
    void changesNothingWhenItsBackendIsTerminated() throws Exception {
        publish();
        sql("INSERT INTO stage.orders (n) VALUES (2), (-2)");
        Future<RunReport> run = startAndStop(new Cancellation());
        sql("SELECT pg_terminate_backend" + "(" + BLOCKED + ")");
        expect(Ending.FAULT, run.get());
        letGo();
        assertThat(rows("SELECT status FROM dq.runs ORDER BY run_id")).containsExactly("published", "failed");
        assertThat(passed("n")).containsExactly("1");
        assertThat(rejected("n")).containsExactly("-1");
        assertThat(publish().counts()).isEqualTo(new RowCounts(4, 2, 0));
    }

    @Test
    void stopsItsQueryWhenCancelled() throws Exception {
        Cancellation cancellation = new Cancellation();
        Future<RunReport> run = startAndStop(cancellation);
        cancellation.cancel("Stopped by the test.");
        expect(Ending.FAULT, run.get());
        letGo();
        assertThat(value("SELECT status, message FROM dq.runs")).isEqualTo("failed|Stopped by the test.");
    }

    @Test
    void installsOnceWhenAskedTwiceAtOnce() throws Exception {
        sql("DROP SCHEMA dq CASCADE");
        List<Future<String>> inits = threads.invokeAll(List.of(engine::init, engine::init));
        assertThat(List.of(inits.get(0).get(), inits.get(1).get()))
                .containsExactlyInAnyOrder("Created schema dq.", "Schema dq is up to date.");
    }
}
