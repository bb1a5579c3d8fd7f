package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.engine.RunReport.Ending;
import sluice.metadata.RowCounts;
import sluice.testing.Login;

/** Stages that are not plain tables of the runner's own. */
class StageTest extends EngineTest {

    @Test
    void flagsOnlyTheRightRowsOfAPartitionedStage() {
        sql("""
                CREATE TABLE stage.orders (part int, n text) PARTITION BY LIST (part);
                CREATE TABLE stage.p1 PARTITION OF stage.orders FOR VALUES IN (1);
                CREATE TABLE stage.p2 PARTITION OF stage.orders FOR VALUES IN (2);
                INSERT INTO stage.orders VALUES (1, '-1'), (1, '5'), (1, '7'), (2, '1'), (2, '5'), (2, 'x')""");
        condition("NEG", "n::int < 0");
        rule("D", "De_Dupe_Check", "{`keys`: [`n`], `order_by`: `part`}");
        publish();
        assertThat(rows("SELECT part, n, dq_rule_id FROM stage.orders WHERE dq_rule_id IS NOT NULL ORDER BY 1, 2"))
                .containsExactly("1|-1|NEG", "2|5|D", "2|x|NEG");
        assertThat(passed("part, n")).containsExactly("1|5", "1|7", "2|1");
    }

    @Test
    void saysWhenItAddsTheFlagColumns() {
        stage("n int", "(1)");
        condition("NEG", "n < 0");
        assertThat(publish().notices()).anyMatch(notice -> notice.contains("COPY") && notice.contains("flag_stage"));
        assertThat(publish().notices()).noneMatch(notice -> notice.contains("COPY"));
    }

    @Test
    void addsTheWarningColumnToAClassicStageOnlyWhenARuleWarns() {
        stage("n int, dq_rule_id text, is_duplicate int DEFAULT 0", "(1)");
        condition("POS", "n > 0");
        job("allow_empty = true");
        publish();
        assertThat(value("TABLE stage.orders")).isEqualTo("1|POS|0");
        change("POS", "severity = 'warn'");
        publish();
        assertThat(value("TABLE stage.orders")).isEqualTo("1|NULL|0|POS");
    }

    @ParameterizedTest
    @CsvSource({"boolean, f, t", "char(1), 0, 1", "numeric, 0, 1"})
    void usesADbasOwnFlagColumns(String type, String no, String yes) {
        stage("n int, is_duplicate " + type + ", dq_rule_id varchar(50)", "(1, NULL, 'old'), (1, NULL, NULL)");
        rule("D", "De_Dupe_Check", "{`keys`: [`n`]}");
        publish();
        assertThat(rows("SELECT is_duplicate, dq_rule_id FROM stage.orders ORDER BY 1"))
                .containsExactly(no + "|NULL", yes + "|D");
    }

    @Test
    void firesNoTriggerAndLeavesItEnabled() {
        stage("n int, updated text", "(1, 'then'), (-1, 'then')");
        sql("""
                CREATE FUNCTION stage.touch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.updated = ''now''; RETURN NEW; END';
                CREATE TRIGGER touch BEFORE UPDATE ON stage.orders FOR EACH ROW EXECUTE FUNCTION stage.touch()""");
        condition("NEG", "n < 0");
        publish();
        assertThat(value("SELECT updated, dq_rule_id FROM stage.orders WHERE n < 0"))
                .isEqualTo("then|NEG");
        assertThat(value("UPDATE stage.orders SET n = 2 WHERE n = 1 RETURNING updated"))
                .isEqualTo("now");
    }

    @Test
    void checksAnotherRolesStageOnlyWithoutFlagging() {
        Login runner = database().newLogin();
        stage("n int", "(1), (-1)");
        condition("NEG", "n < 0");
        sql("""
                GRANT USAGE, CREATE ON SCHEMA stage, dq TO %1$s; GRANT SELECT ON stage.orders TO %1$s;
                GRANT ALL ON ALL TABLES IN SCHEMA dq TO %1$s""".formatted(runner.role()));
        Engine other = new Engine(runner.dataSource());
        assertThat(expect(Ending.MISTAKE, other.run(RunRequest.of("orders"))).message())
                .contains("flag_stage");

        job("flag_stage = false");
        assertThat(expect(Ending.PUBLISHED, other.run(RunRequest.of("orders"))).counts())
                .isEqualTo(new RowCounts(2, 1, 0));
        assertThat(rows("SELECT * FROM stage.orders")).containsExactly("1", "-1");
    }

    @Test
    void checksAViewWithoutFlagging() {
        sql("CREATE VIEW stage.orders (n) AS VALUES (1), (-1), (1)");
        condition("NEG", "stage.orders.n < 0");
        rule("D", "De_Dupe_Check", "{`keys`: [`n`]}");
        assertThat(mistake()).contains("flag_stage");
        job("flag_stage = false");
        assertThat(publish().counts()).isEqualTo(new RowCounts(3, 2, 1));
    }

    @Test
    void refusesToFlagAPublishedTableWithNoReplicaIdentity() {
        stage("n int", "(1), (-1)");
        condition("NEG", "n < 0");
        sql("CREATE PUBLICATION feed FOR TABLE stage.orders");
        assertThat(mistake()).contains("REPLICA IDENTITY", "flag_stage");
    }

    @Test
    void refusesAStageThatHidesRows() {
        stage("n int", "(1)");
        condition("NEG", "n < 0");
        sql("ALTER TABLE stage.orders ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY");
        assertThat(mistake()).contains("Row security");
    }
}
