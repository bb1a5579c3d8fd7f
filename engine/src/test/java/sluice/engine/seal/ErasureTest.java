package sluice.engine.seal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import org.junit.jupiter.api.Test;
import sluice.engine.db.Session;

class ErasureTest extends SealedTest {

    @Test
    void leavesTheValueNowhereAndSaysWhatIsLeftToClear() {
        sql("CREATE TABLE stage.warehouse (buyer text); INSERT INTO stage.warehouse VALUES ('zelda')");
        job(
                "load_params = '{\"table\": \"stage.warehouse\", \"mode\": \"append\", \"columns\": {\"buyer\": \"name\"}}'");
        deliver("zelda", "zeldda", "other");
        sql(correction("name = 'zeldda'", "{`name`: `zelda`}"));
        sql(correction("name = 'other'", "{`name`: `another`}"));
        assertThat(Erasure.erase(engine.database(), "orders", Map.of("name", "zelda"), "Request 4711", true)
                        .erased())
                .containsEntry("stage.orders_reject", 2L);
        assertThat(rejected("name")).hasSize(3);

        List<String> statements = new ArrayList<>();
        Session.LOG.setLevel(Level.FINE);
        Session.LOG.setFilter(line -> !statements.add(line.getMessage()));
        Erasure.Result result;
        try {
            result = erase("zelda");
        } finally {
            Session.LOG.setLevel(null);
            Session.LOG.setFilter(null);
        }

        assertThat(statements).isNotEmpty().noneMatch(statement -> statement.contains("zeld"));
        assertThat(result)
                .isEqualTo(new Erasure.Result(
                        Map.of("stage.orders_reject", 2L),
                        Map.of("stage.orders", 1L, "stage.warehouse", 1L),
                        Set.of()));
        assertThat(rejected("name")).containsExactly("other");
        assertThat(rows("SELECT new_values FROM dq.corrections ORDER BY correction_id"))
                .containsExactly("{}", "{\"name\": \"another\"}");
        for (String table : rows(
                "SELECT 'dq.' || tablename FROM pg_tables WHERE schemaname = 'dq' UNION SELECT 'stage.orders_reject'")) {
            assertThat(rows("SELECT t FROM " + table + " t WHERE t::text LIKE '%zeld%'"))
                    .as(table)
                    .isEmpty();
        }
        assertThat(value("SELECT rows_dismissed || '/' || rows_erased FROM dq.reject_counts"))
                .isEqualTo("2/2");
        assertThat(problems()).isEmpty();
    }

    @Test
    void rowsThatAPolicyHidesDoNotPassForErased() {
        deliver("ann");
        sql("ALTER TABLE stage.orders ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY");
        assertThat(erase("bob").unsearched()).containsExactly("stage.orders");
        sql("ALTER TABLE stage.orders_reject ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY");
        assertThatThrownBy(() -> erase("ann")).hasMessageContaining("a policy may hide rows");
    }

    @Test
    void everyColumnMustMatch() {
        deliver("o''hara", "bob");
        assertThat(Erasure.erase(
                                engine.database(),
                                null,
                                Map.of("name", "o'hara", "quantity", "no bob"),
                                "Asked.",
                                false)
                        .erased())
                .containsEntry("stage.orders_reject", 0L);
        assertThat(Erasure.erase(
                                engine.database(),
                                null,
                                Map.of("name", "o'hara", "quantity", "no o'hara"),
                                "Asked.",
                                false)
                        .erased())
                .containsEntry("stage.orders_reject", 1L);
    }

    @Test
    void aChangeAfterAnErasureIsFoundEvenOnceErasedAgain() {
        long run = deliver("ann");
        String id = id("ann");
        erase("ann");
        sql("UPDATE stage.orders_reject SET name = 'bob'");
        assertThat(problems()).containsExactly(reject(run, id, "was changed"));
        erase("bob");
        assertThat(problems()).containsExactly(reject(run, id, "was changed"));
    }

    @Test
    void erasesTamperedRowsAndStillShowsTheTampering() {
        long run = deliver("ann");
        String id = id("ann");
        sql(correction("true", "{`quantity`: `7`}"));
        sql(
                "UPDATE stage.orders_reject SET quantity = '1'; UPDATE dq.corrections SET new_values = '{\"quantity\": \"8\"}'");
        erase("ann");
        assertThat(value("SELECT num_nonnulls(name, quantity, dq_error) FROM stage.orders_reject"))
                .isEqualTo("0");
        assertThat(problems())
                .hasSize(2)
                .contains(reject(run, id, "was changed"))
                .anyMatch(problem -> problem.startsWith("dq.corrections"));
    }

    @Test
    void refusesAReasonThatHoldsTheValueAndAnUnknownColumn() {
        deliver("ann");
        assertThatThrownBy(() -> Erasure.erase(engine.database(), null, Map.of("name", "ann"), "Ann asked.", false))
                .hasMessageContaining("without the value");
        assertThatThrownBy(() -> Erasure.erase(engine.database(), null, Map.of("mail", "ann"), "Asked.", false))
                .hasMessageContaining("No reject table has all the columns");
    }
}
