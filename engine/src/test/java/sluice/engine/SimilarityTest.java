package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimilarityTest extends EngineTest {

    @ParameterizedTest
    @CsvSource({
        "José  Müller, jose muller, 1",
        "STRASSE, Straße, 1",
        "МОСКВА, москва, 1",
        "Jon Smith, John Smith, 0.9",
        "'Smith, John', John Smith, 0.95",
        "abc, xyz, 0",
        "'', '', 1",
        "'', a, 0"
    })
    void scoresTwoTextsEitherWayRound(String a, String b, String score) {
        assertThat(value(
                        "SELECT dq.similarity('%1$s', '%2$s'), dq.similarity('%2$s', '%1$s'), dq.fuzzy_match('%1$s', '%2$s', %3$s)"
                                .formatted(a, b, score)))
                .isEqualTo(score + "|" + score + "|t");
    }

    @Test
    void takesTextOfAnyLength() {
        assertThat(value("""
                SELECT dq.similarity(t, t), dq.similarity(t, t || 'x') BETWEEN 0.99 AND 0.999999,
                       dq.similarity(t, repeat('z', 50000)), dq.similarity(t, NULL)
                FROM (SELECT string_agg(md5(i::text), ' ') AS t FROM generate_series(1, 2000) i) long""")).isEqualTo("1|t|0|NULL");
    }

    @Test
    void runsInParallelWorkers() {
        stage("name text", "('Zoë Adams'), ('Adams, Zoe'), (repeat('x', 300))");
        String query = "SELECT count(*) FROM stage.orders WHERE dq.fuzzy_match(name, 'zoe adams', 0.9)";
        sql("BEGIN; SET LOCAL parallel_setup_cost = 0; SET LOCAL min_parallel_table_scan_size = 0;"
                + "SET LOCAL parallel_tuple_cost = 0; SET LOCAL parallel_leader_participation = off;"
                + "ALTER TABLE stage.orders SET (parallel_workers = 2)");
        assertThat(String.join("\n", rows("EXPLAIN " + query))).contains("Parallel Seq Scan");
        assertThat(value(query)).isEqualTo("2");
        sql("ROLLBACK");
    }
}
