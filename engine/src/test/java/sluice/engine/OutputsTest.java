package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.metadata.RowCounts;

/** The DQ-stage and reject tables, as runs, rules and the stage itself change. */
class OutputsTest extends EngineTest {

    @BeforeEach
    void loadTwoRows() {
        stage("n int, note varchar(10)", "(1, 'good'), (-1, 'bad')");
        condition("NEG", "n < 0");
    }

    @Test
    void recordsTheRunOnItselfAndItsJob() {
        change("NEG", "description = 'second version'");
        long id = publish().runId();
        assertThat(
                        value(
                                "SELECT run_id, status, rows_read, rows_passed, rows_rejected, started_by = current_user FROM dq.runs"))
                .isEqualTo(id + "|published|2|1|1|t");
        assertThat(
                        value(
                                "SELECT last_run_id, last_status, last_finished_at >= last_started_at FROM dq.etl_rt_daily_jobs"))
                .isEqualTo(id + "|published|t");
        assertThat(
                        value(
                                "SELECT rule_version, h.description FROM dq.rule_results JOIN dq.rule_history h USING (dq_rule_id, rule_version)"))
                .isEqualTo("2|second version");
        assertThat(passed("*")).containsExactly("1|good");
    }

    @Test
    void keepsEveryVersionOfARule() {
        change("NEG", "dq_rule = dq_rule");
        change("NEG", "dq_rule = 'n < 1'");
        sql("TRUNCATE dq.etl_dq_master");
        assertThat(rows("SELECT rule_version, operation, dq_rule FROM dq.rule_history ORDER BY 1"))
                .containsExactly("1|insert|n < 0", "2|update|n < 1", "3|delete|n < 1");
    }

    @Test
    void clearsOldFlagsAndKeepsOldRejectsWhenARuleIsFixed() {
        long first = publish().runId();
        change("NEG", "dq_rule = 'n < -5'");
        publish();
        assertThat(rows("SELECT dq_rule_id FROM stage.orders")).containsOnly("NULL");
        assertThat(rows("SELECT n, dq_run_id, dq_status FROM stage.orders_reject"))
                .containsExactly("-1|" + first + "|superseded");
    }

    @Test
    void knowsARepeatByItsContent() {
        long first = publish().runId();
        stage("n int, note varchar(10)", "(-1, 'bad'), (1, 'good')");
        assertThat(publish().published().repeatOf()).isEqualTo(first);
        assertThat(rejected("n")).hasSize(1);

        assertThat(engine.run(new RunRequest("orders", Map.of(), "second"))
                        .published()
                        .repeatOf())
                .isNull();
        stage("n int, note varchar(10)", "(-1, 'good'), (1, 'bad')");
        assertThat(publish().published().repeatOf()).isNull();
        assertThat(rejected("n")).hasSize(3);
    }

    @Test
    void keepsARejectOpenOnceWhileALoaderAddsToTheStage() {
        publish();
        sql("INSERT INTO stage.orders VALUES (-2, 'later')");
        publish();
        assertThat(rejected("n")).containsExactly("-1", "-2");
    }

    @Test
    void fillsADqStageMadeLikeAStageWithGeneratedColumns() {
        sql("""
      ALTER TABLE stage.orders ADD id int GENERATED ALWAYS AS IDENTITY (START 7), ADD twice int GENERATED ALWAYS AS (n * 2) STORED;
      CREATE TABLE stage.orders_dq (LIKE stage.orders INCLUDING ALL)""");
        publish();
        assertThat(passed("*")).containsExactly("1|good|7|2");
    }

    @Test
    void holdsAnEmptyStageAndOneWhereNoRowPasses() {
        publish();
        sql("DELETE FROM stage.orders WHERE n > 0");
        assertThat(hold()).contains("No row passed");
        sql("TRUNCATE stage.orders");
        assertThat(hold()).contains("empty");
        assertThat(passed("n")).containsExactly("1");

        job("allow_empty = true");
        assertThat(publish().counts()).isEqualTo(RowCounts.NONE);
        assertThat(passed("n")).isEmpty();
    }

    @Test
    void holdsOneBadRowInAMillionAtZeroPercent() {
        sql("INSERT INTO stage.orders (n) SELECT generate_series(3, 1000000)");
        job("max_reject_percent = 0");
        assertThat(hold()).contains("1 of 1000000 rows");
        assertThat(value("SELECT n, dq_status FROM stage.orders_reject")).isEqualTo("-1|held");
        assertThat(value("SELECT count(dq_rule_id) FROM stage.orders")).isEqualTo("1");
        assertThat(passed("n")).isEmpty();
    }

    @Test
    void publishesAtTheLimitAndSupersedesWhatWasHeld() {
        job("max_reject_percent = 49.9");
        hold();
        job("max_reject_percent = 50");
        publish();
        assertThat(rows("SELECT dq_status FROM stage.orders_reject ORDER BY dq_reject_id"))
                .containsExactly("superseded", "open");
    }

    @Test
    void followsAStageThatIsCreatedAgainWithOtherColumns() {
        publish();
        stage("extra date, n bigint", "('2024-01-01', 2), ('2024-01-02', -3000000000)");
        publish();
        assertThat(passed("*")).containsExactly("2|2024-01-01");
        assertThat(rejected("n, note, extra")).containsExactly("-1|bad|NULL", "-3000000000|NULL|2024-01-02");
    }

    @Test
    void neverNarrowsHistory() {
        publish();
        stage("n smallint, note varchar(1)", "(1, 'g'), (-2, 'b')");
        publish();
        stage("n int, note int", "(1, 7), (-3, 8)");
        publish();
        assertThat(rejected("n, note")).containsExactly("-1|bad", "-2|b", "-3|8");
        assertThat(passed("pg_typeof(note)")).containsExactly("integer");
    }

    @Test
    void keepsViewsAndGrantsAndSaysWhenOneIsInTheWay() {
        publish();
        String reader = database().newLogin().role();
        sql("CREATE VIEW stage.seen AS SELECT d.note, r.note AS bad FROM stage.orders_dq d, stage.orders_reject r;"
                + "GRANT SELECT ON stage.orders_dq, stage.orders_reject TO " + reader);
        stage("n int, note varchar(5)", "(2, 'new')");
        publish();
        assertThat(value("SELECT * FROM stage.seen")).isEqualTo("new|bad");
        assertThat(value("SELECT has_table_privilege('" + reader + "', 'stage.orders_dq', 'SELECT')"))
                .isEqualTo("t");

        stage("n int, note text", "(3, 'longer than ten')");
        assertThat(mistake()).contains("stage.orders_dq", "Drop the view");
        assertThat(passed("note")).containsExactly("new");
    }

    @ParameterizedTest
    @CsvSource({
        "dq_stage_table_name, stage.precious, did not put there",
        "reject_table_name, stage.precious, did not put there",
        "dq_stage_table_name, STAGE.Orders, the stage itself",
        "reject_table_name, stage.orders, the stage itself",
        "reject_table_name, stage.orders_dq, both",
        "dq_stage_table_name, nowhere.orders, cannot be created"
    })
    void refusesAnOutputThatWouldLoseRows(String setting, String table, String reason) {
        sql("CREATE TABLE stage.precious AS SELECT 42 AS n");
        job(setting + " = '" + table + "'");
        assertThat(mistake()).contains(reason, setting);
        assertThat(rows("SELECT * FROM stage.precious")).containsExactly("42");
        assertThat(rows("SELECT * FROM stage.orders")).containsExactly("1|good", "-1|bad");
    }

    @Test
    void refusesATableThatHasTakenTheNameOfItsOwn() {
        publish();
        sql("DROP TABLE stage.orders_dq; CREATE TABLE stage.orders_dq AS SELECT 42 AS n");
        assertThat(mistake()).contains("did not put there");
    }

    @Test
    void fillsEmptyTablesThatADbaMade() {
        sql("""
                CREATE TABLE stage.orders_dq (loaded text DEFAULT 'yes', note text, n int PRIMARY KEY);
                CREATE TABLE stage.orders_reject (LIKE stage.orders)""");
        publish();
        publish();
        assertThat(passed("*")).containsExactly("yes|good|1");

        sql("INSERT INTO stage.orders VALUES (1, 'secret')");
        assertThat(mistake()).contains("orders_dq_pkey").doesNotContain("(1)", "secret");
        assertThat(passed("*")).containsExactly("yes|good|1");
    }

    @Test
    void refusesANameThatPostgresqlWouldCut() {
        String name = "stage." + "t".repeat(60);
        sql("ALTER TABLE stage.orders RENAME TO " + "t".repeat(60));
        job("stage_table_name = '" + name + "'");
        change("NEG", "stage_table_name = '" + name + "'");
        assertThat(mistake()).contains("63 bytes", "reject_table_name");
        job("reject_table_name = 'orders_reject'");
        publish();
        assertThat(rejected("n")).containsExactly("-1");
    }
}
