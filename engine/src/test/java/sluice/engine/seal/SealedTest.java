package sluice.engine.seal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import sluice.engine.EngineTest;
import sluice.engine.db.Session;

/** A job whose rows are rejected when their quantity is not a number above zero. */
abstract class SealedTest extends EngineTest {

    @BeforeEach
    void addRule() {
        condition("QTY", "quantity::int <= 0");
    }

    /** Publishes a good row, and a reject for each of the names. Returns the run's ID. */
    long deliver(String... names) {
        stage(
                "name text, quantity text",
                Stream.of(names)
                                .map(name -> "('" + name + "', 'no " + name + "'), ")
                                .collect(joining()) + "('good', '1')");
        return publish().runId();
    }

    String id(String name) {
        return value("SELECT dq_reject_id FROM stage.orders_reject WHERE name = '" + name + "'");
    }

    void close(String status, String rows) {
        sql(
                "SELECT dq.close_rejects('stage.orders_reject', array_agg(dq_reject_id), '%s', NULL, 'Looked at.') FROM stage.orders_reject WHERE %s"
                        .formatted(status, rows));
    }

    static String correction(String rows, String values) {
        return "INSERT INTO dq.corrections (run_id, dq_reject_id, new_values, reason) SELECT dq_run_id, dq_reject_id, '%s', 'Typo.' FROM stage.orders_reject WHERE %s"
                .formatted(values.replace('`', '"'), rows);
    }

    Verification verify() {
        return Verifier.verify(engine.database(), null, null, null);
    }

    List<String> problems() {
        Verification found = verify();
        assertThat(found.unreadable()).isEmpty();
        return found.problems().stream().map(Verification.Problem::describe).toList();
    }

    static String reject(long run, String id, String problem) {
        return "stage.orders_reject, run " + run + ", dq_reject_id " + id + ": " + problem;
    }

    Retention.Purged purge(String age, boolean dryRun) {
        try (Session session = Session.begin(engine.database())) {
            Retention.Purged purged =
                    new Retention(session).purge("orders", age, dryRun).orElseThrow();
            session.commit();
            return purged;
        }
    }

    Erasure.Result erase(String name) {
        return Erasure.erase(engine.database(), null, Map.of("name", name), "Request 4711", false);
    }
}
