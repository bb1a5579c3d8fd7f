package sluice.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.engine.Engine;
import sluice.engine.EngineTest;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.engine.verdict.Tuning;
import sluice.metadata.RowCounts;
import sluice.testing.Psql;

class LoadTest extends EngineTest {

    @BeforeEach
    void createTarget() {
        sql("CREATE TABLE stage.dw (id int PRIMARY KEY, name varchar(5), price numeric(5,2) CHECK (price >= 0))");
        condition("BAD", "name = 'bad'");
    }

    private void load(String parameters) {
        job("load_params = " + Psql.quote(("{`table`: `stage.dw`, " + parameters + "}").replace('`', '"')));
    }

    private void deliver(String rows) {
        stage("id text, name text, price text", rows);
    }

    private List<String> warehouse() {
        return rows("SELECT * FROM stage.dw ORDER BY 1, 2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rejectsEachRowThatDoesNotFitAndLoadsTheRest(boolean flagStage) {
        job("flag_stage = " + flagStage);
        load("`mode`: `append`");
        sql("""
                INSERT INTO stage.dw VALUES (9, 'old', 1);
                CREATE TABLE stage.names (name text PRIMARY KEY);
                INSERT INTO stage.names VALUES ('a'), ('b'), ('old');
                ALTER TABLE stage.dw ADD CONSTRAINT known FOREIGN KEY (name) REFERENCES stage.names""");
        deliver("""
                ('1', 'a', ' '), ('01', 'b', '1'), ('x', 'a', '1'), ('', 'a', '1'), ('3', 'too long', '1'), ('4', 'a', '-1'),
                ('5', 'z', '1'), ('9', 'a', '1'), ('y', 'bad', '1')""");
        assertThat(publish().counts()).isEqualTo(new RowCounts(9, 8, 0));
        assertThat(warehouse()).containsExactly("1|b|1.00", "9|old|1.00");
        assertThat(rejected("id, dq_rule_id, dq_error"))
                .containsExactly(
                        "1|DQ_LOAD|DQ_LOAD: id repeats in the batch, and is a key of stage.dw",
                        "3|DQ_LOAD|DQ_LOAD: name does not fit character varying(5) in stage.dw",
                        "4|DQ_LOAD|DQ_LOAD: price breaks constraint dw_price_check of stage.dw",
                        "5|DQ_LOAD|DQ_LOAD: name breaks constraint known of stage.dw",
                        "9|DQ_LOAD|DQ_LOAD: id is already in stage.dw",
                        "x|DQ_LOAD|DQ_LOAD: id does not fit integer in stage.dw",
                        "y|BAD|NULL",
                        "|DQ_LOAD|DQ_LOAD: id needs a value in stage.dw");
        assertThat(value("SELECT rows_loaded FROM dq.runs")).isEqualTo("1");
    }

    @Test
    void appendsABatchOnceHoweverOftenItIsRun() {
        load("`mode`: `append`");
        deliver("('1', 'a', '1'), ('2', 'bad', '1')");
        publish();
        publish();
        deliver("('3', 'c', '1')");
        publish();
        deliver("('2', 'bad', '1'), ('1', 'a', '1')");
        publish();
        assertThat(rows("SELECT id FROM stage.dw ORDER BY 1")).containsExactly("1", "3");
        assertThat(rejected("id")).containsExactly("2");

        change("BAD", "dq_rule = 'false'");
        publish();
        assertThat(rows("SELECT id FROM stage.dw ORDER BY 1")).containsExactly("1", "2", "3");
    }

    @Test
    void appendsOnlyWhatIsNewInAStageThatWasAddedToOrCorrected() {
        sql("ALTER TABLE stage.dw DROP CONSTRAINT dw_pkey");
        load("`mode`: `append`");
        deliver("('1', 'a', '1'), ('2', 'bad', '1'), ('3', 'c', '1')");
        publish();
        sql(
                "INSERT INTO stage.orders VALUES ('1', 'a', '1'); UPDATE stage.orders SET name = 'b' WHERE id = '2'; DELETE FROM stage.orders WHERE id = '3'");
        publish();
        assertThat(rows("SELECT id FROM stage.dw ORDER BY 1")).containsExactly("1", "1", "2", "3");

        deliver("('1', 'a', '1'), ('1', 'a', '1'), ('2', 'b', '1'), ('3', 'c', '1'), ('4', 'd', '1')");
        publish();
        assertThat(rows("SELECT id FROM stage.dw ORDER BY 1")).containsExactly("1", "1", "2", "3", "4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE stage.orders ADD source text DEFAULT 'erp'",
                "ALTER TABLE stage.orders ALTER id TYPE int USING id::int",
                "ALTER TABLE stage.dw RENAME TO sales; UPDATE dq.etl_rt_daily_jobs SET load_params = '{\"table\": \"stage.sales\"}'; CREATE VIEW stage.dw AS TABLE stage.sales",
                "INSERT INTO stage.orders VALUES ('3', 'bad', '1')"
            })
    void remembersWhatItAppendedWhenThingsChangeAroundIt(String change) {
        sql("ALTER TABLE stage.dw DROP CONSTRAINT dw_pkey");
        load("`mode`: `append`");
        deliver("('1', 'a', '1'), ('2', 'b', '1')");
        expect(Ending.PUBLISHED, engine.run(new RunRequest("orders", Map.of(), "named")));
        sql(change);
        publish();
        assertThat(warehouse()).hasSize(2);
    }

    @Test
    void refusesToGuessWhichRowsAreNewOnceAColumnHasGone() {
        load("`mode`: `append`");
        deliver("('1', 'a', '1')");
        publish();
        sql("ALTER TABLE stage.orders DROP price");
        assertThat(mistake()).contains("Empty the stage");
    }

    @Test
    void letsOtherRulesSeeThatARowDoesNotFit() {
        sql("ALTER TABLE stage.dw DROP CONSTRAINT dw_pkey");
        load("`mode`: `append`");
        rule("DUP", "De_Dupe_Check", "{`keys`: [`id`]}");
        rule("ALL", "Group_Reject", "{`keys`: [`name`]}");
        deliver("('1', 'a', '!'), ('1', 'b', '5'), ('2', 'c', 'x'), ('3', 'c', '1')");
        publish();
        assertThat(warehouse()).containsExactly("1|b|5.00");
        assertThat(rejected("id, dq_rule_id")).containsExactly("1|ALL,DQ_LOAD,DUP", "2|ALL,DQ_LOAD", "3|ALL");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "valid_to date DEFAULT '2999-12-31'|DEFAULT|2",
                "is_current char(1)|'1'|2",
                "valid_to date, valid_from date DEFAULT '2024-01-01', PRIMARY KEY (id, valid_from)|NULL|1"
            })
    void followsADimensionsOwnConventions(String columns, String open, int versions) {
        sql("DROP TABLE stage.dw;  CREATE TABLE stage.dw (id int, name text, " + columns
                + "); INSERT INTO stage.dw VALUES (1, 'a', " + open + ")");
        load("`mode`: `scd2`, `keys`: [`id`]");
        for (String name : List.of("a", "b", "b")) {
            deliver("('1', '" + name + "', '1')");
            publish(Map.of("run_date", "2024-01-01"));
        }
        assertThat(rows("SELECT name FROM stage.dw")).hasSize(versions).containsOnlyOnce("b");
    }

    @Test
    void appendsANewDeliveryWholeThoughItSharesRowsWithTheLast() {
        sql("ALTER TABLE stage.dw DROP CONSTRAINT dw_pkey");
        load("`mode`: `append`");
        deliver("('1', 'a', '1'), ('2', 'b', '1')");
        publish();
        sql("DELETE FROM stage.orders; INSERT INTO stage.orders VALUES ('2', 'b', '1'), ('3', 'c', '1')");
        publish();
        expect(Ending.PUBLISHED, engine.run(new RunRequest("orders", Map.of(), "again")));
        assertThat(rows("SELECT id FROM stage.dw ORDER BY 1")).containsExactly("1", "2", "2", "2", "3", "3");
    }

    @Test
    void replacesAllButTheRowsWhoseKeyWasRejected() {
        load("`mode`: `replace`");
        sql("INSERT INTO stage.dw VALUES (1, 'old', 1), (2, 'old', 1), (3, 'old', 1), (5, 'old', 1)");
        deliver("('1', 'new', '2'), ('2.0', 'new', '2'), ('4', 'new', '2'), ('5', 'bad', '2')");
        publish();
        assertThat(warehouse()).containsExactly("1|new|2.00", "2|old|1.00", "4|new|2.00", "5|old|1.00");
    }

    @Test
    void upsertsByKeyAndNeverLetsAnOldBatchOverwriteANewerOne() {
        sql("ALTER TABLE stage.dw ADD UNIQUE (name)");
        load("`mode`: `upsert`, `keys`: [`id`], `columns`: {`id`: `id`, `name`: `label`}");
        stage("id int, label text", "(1, 'a'), (2, 'b')");
        change("BAD", "dq_rule = 'false'");
        publish();
        stage("id int, label text", "(1, 'a'), (2, 'B'), (3, 'a')");
        publish();
        assertThat(rejected("id, dq_error")).containsExactly("3|DQ_LOAD: name is already in stage.dw");
        stage("id int, label text", "(1, 'a'), (2, 'b')");
        assertThat(publish().notices()).anyMatch(notice -> notice.contains("left as it is"));
        assertThat(warehouse()).containsExactly("1|a|NULL", "2|B|NULL");
        assertThat(rows("SELECT rows_loaded FROM dq.runs ORDER BY run_id")).containsExactly("2", "1", "0");
    }

    @Test
    void keepsHistoryOverwritesOrRefusesByTheKindOfAttribute() {
        sql("""
                DROP TABLE stage.dw;
                CREATE TABLE stage.dw (id int, name text, phone text, born date, starts date, ends date DEFAULT '9999-12-31',
                                       sk int GENERATED ALWAYS AS IDENTITY PRIMARY KEY)""");
        load(
                "`mode`: `scd2`, `keys`: [`id`], `changing`: [`phone`], `fixed`: [`born`], `valid_from`: `starts`, `valid_to`: `ends`");
        String columns = "id text, name text, phone text, born text";
        stage(
                columns,
                "('1', 'a', 'p', NULL), ('2', 'b', 'p', NULL), ('3', 'c', 'p', '2000-01-01'), ('4', 'd', 'p', NULL)");
        publish(Map.of("run_date", "2024-01-01"));
        stage(
                columns,
                "('1', 'A', 'q', NULL), ('2', 'b', 'q', NULL), ('3', 'C', 'p', '2000-01-02'), ('4', 'bad', 'p', NULL)");
        publish(Map.of("run_date", "2024-02-01"));
        publish(Map.of("run_date", "2024-02-02"));
        assertThat(rows("SELECT id, name, phone, starts, ends FROM stage.dw ORDER BY id, sk"))
                .containsExactly(
                        "1|a|p|2024-01-01|2024-02-01",
                        "1|A|q|2024-02-01|9999-12-31",
                        "2|b|q|2024-01-01|9999-12-31",
                        "3|c|p|2024-01-01|9999-12-31",
                        "4|d|p|2024-01-01|9999-12-31");
        assertThat(rejected("id, dq_error"))
                .containsExactly("3|DQ_LOAD: born is fixed, and differs from stage.dw", "4|NULL");
    }

    @Test
    void createsAMissingDimension() {
        sql("DROP TABLE stage.dw");
        load("`mode`: `scd2`, `keys`: `id`");
        deliver("('1', 'a', '1')");
        publish();
        deliver("('1', 'b', '1')");
        publish();
        assertThat(
                        rows(
                                "SELECT name, is_current, valid_to = lead(valid_from) OVER (ORDER BY valid_from) FROM stage.dw ORDER BY 1"))
                .containsExactly("a|f|t", "b|t|NULL");
    }

    @Test
    void runsSqlBeforeAndAfterOnceAndNotAtAllWhenHeld() {
        sql("INSERT INTO stage.dw VALUES (1, 'old', 1); CREATE TABLE stage.log (run bigint)");
        load("`before`: `DELETE FROM stage.dw; SELECT 1`, `after`: [`INSERT INTO stage.log VALUES ({{run_id}})`]");
        deliver("('1', 'new', '2'), ('2', 'bad', '2')");
        job("max_reject_percent = 10");
        hold();
        assertThat(warehouse()).containsExactly("1|old|1.00");

        job("max_reject_percent = NULL");
        long run = publish().runId();
        publish();
        assertThat(warehouse()).containsExactly("1|new|2.00");
        assertThat(value("TABLE stage.log")).isEqualTo(Long.toString(run));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "`mode`: `merge`|mode must be",
                "`key`: [`id`]|Did you mean keys?",
                "`mode`: `scd2`, `keys`: [`id`]|neither valid_to nor is_current",
                "`columns`: [`name`]|needs a value for id",
                "`keys`: [`idd`]|Did you mean id?",
                "`before`: `DELETE FROM stage.dw; COMMIT`|cannot control",
                "`after`: `SELECT 1 / 0`|The SQL of after failed",
                "`table`: `stage.orders_dq`|not the job"
            })
    void changesNothingWhenTheLoadIsWrong(String parameters, String message) {
        sql("INSERT INTO stage.dw VALUES (9, 'old', 1)");
        load(parameters);
        deliver("('1', 'a', '1')");
        assertThat(mistake()).contains(message);
        assertThat(warehouse()).containsExactly("9|old|1.00");
        assertThat(value("SELECT to_regclass('stage.orders_dq')")).isEqualTo("NULL");
    }

    @Test
    void holdsAChildUnlessItsParentsLatestRunPublished() {
        deliver("('1', 'a', '1')");
        sql("INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name) VALUES ('parent', 'stage.orders')");
        job("depends_on = '{parent}'");
        assertThat(hold()).contains("parent", "never run");
        engine.run(RunRequest.of("parent"));
        publish();

        sql("UPDATE dq.etl_rt_daily_jobs SET stage_table_name = 'stage.gone' WHERE etl_job_name = 'parent'");
        engine.run(RunRequest.of("parent"));
        assertThat(hold()).contains("parent", "failed");
    }

    /** The model: each distinct row that ever passed is in the warehouse as often as one batch of its stage had it. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void appendsEachRowOnceThroughRandomLoadsRunsAndRuleEdits(int seed) {
        Random random = new Random(seed);
        Engine tuned = new Engine(engine.database(), seed % 2 == 0 ? Tuning.DEFAULT : new Tuning(0, 62, 28, 1));
        load("`mode`: `append`");
        job("allow_empty = true, flag_stage = " + (seed % 3 != 0));
        deliver("");
        Set<String> everPassed = new TreeSet<>();
        for (int step = 0; step < 10; step++) {
            switch (random.nextInt(4)) {
                case 0 -> sql("TRUNCATE stage.orders");
                case 1 -> change("BAD", "dq_rule = 'id::int % 3 = " + random.nextInt(4) + "'");
                default ->
                    sql("INSERT INTO stage.orders SELECT n, 'a', 1 FROM generate_series(%d, %d) n"
                            .formatted(step * 10, step * 10 + 4));
            }
            expect(Ending.PUBLISHED, tuned.run(RunRequest.of("orders")));
            everPassed.addAll(passed("id"));
            assertThat(rows("SELECT id FROM stage.dw")).containsExactlyInAnyOrderElementsOf(everPassed);
        }
        assertThat(rows("SELECT dq_error FROM stage.orders_reject WHERE dq_rule_id = 'DQ_LOAD'"))
                .isEmpty();
    }
}
