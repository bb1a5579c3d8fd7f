package sluice.engine.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import sluice.engine.RunRequest;
import sluice.testing.Login;
import sluice.testing.Psql;
import sluice.testing.Scans;

class RejectReasonsTest extends AuditTest {

    @Test
    void givesTheRuleAsItStoodAndTheLatestCorrection() {
        orders();
        publish();
        change("QTY", "dq_rule = 'quantity::int >= {{most}}', rule_params = '{\"most\": 7}'");
        sql("DELETE FROM dq.etl_dq_master");
        correct(3, "{`quantity`: `20`}");
        correct(3, "{`quantity`: `2`}");
        correct(3, "{`id`: `4`}");

        assertThat(reasons("offending_values, corrected_values, error"))
                .containsExactly(
                        "{\"quantity\": \"900\"}|NULL|NULL",
                        "{\"quantity\": \"two\"}|{\"quantity\": \"2\"}|invalid input syntax for type integer: \"two\"");
        assertThat(reasons("DISTINCT dq_status, dq_rule, rule_params, rule_version, rule_changed_by = session_user"))
                .containsExactly("open|quantity::int > {{most}}|{\"most\": 500}|1|t");
    }

    @Test
    void givesEachRuleItsOwnErrorWhateverItsNameAndTheValue() {
        stage("id integer, \"a%s b\" text, c text", "(1, '1', '1'), (2, E'x\\ny: z', 'w')");
        condition("A (.*", "\"a%s b\"::int > 5");
        condition("A (.*: 'B'", "id = 2");
        condition("W", "c::int > 5");
        change("W", "severity = 'warn'");
        condition("é\\", "c::numeric > 5");
        publish();

        assertThat(reasons("dq_rule_id, column_names, error"))
                .containsExactlyInAnyOrder(
                        "A (.*|{\"a%s b\"}|invalid input syntax for type integer: \"x\ny: z\"",
                        "A (.*: 'B'|{id}|NULL", "é\\|{c}|invalid input syntax for type numeric: \"w\"");
    }

    @Test
    void namesTheColumnThatDoesNotFitTheWarehouse() {
        stage("id integer, quantity text, card text", "(1, '5', 'a'), (2, 'x', 'b')");
        loadInto(
                "id integer, amount integer, card text NOT NULL",
                "`mode`: `append`, `columns`: {`id`: `id`, `amount`: `quantity`, `card`: `card`}");
        job("sensitive_columns = '{card}'");
        condition("NONE", "false");
        publish();

        assertThat(reasons("dq_rule_id, offending_values, error, rule_version"))
                .containsExactly("DQ_LOAD|{\"quantity\": \"x\"}|amount does not fit integer in stage.dw|NULL");
    }

    @Test
    void masksSensitiveValuesAlsoInErrorsAndCorrections() {
        stage("id integer, card text", "(1, '1'), (2, 'secret')");
        condition("CARD", "card::int > 5");
        rule("SCOPED", "Row_Level_DQ_Reject", "id = 2", "{`where`: `card::int > 0`}");
        condition("WHOLE", "id = 2 AND orders::text::int > 0");
        condition("OTHER", "1 / (id - 2) > 5");
        publish();
        correct(2, "{`card`: `secret too`}");
        job("sensitive_columns = '{card}'");

        assertThat(reasons("dq_rule_id, offending_values, corrected_values, error"))
                .containsExactly(
                        "CARD|{\"card\": \"***\"}|{\"card\": \"***\"}|***",
                        "OTHER|{\"id\": \"2\"}|NULL|division by zero",
                        "SCOPED|{\"id\": \"2\"}|NULL|***",
                        "WHOLE|{\"id\": \"2\", \"card\": \"***\"}|{\"card\": \"***\"}|***");
        assertThat(rows("SELECT * FROM dq.reject_story('orders', " + reject(2) + ")")
                        .toString())
                .contains("***")
                .doesNotContain("secret");
    }

    @Test
    void showsCallersOnlyWhatTheyMayRead() {
        orders();
        publish();
        correct(3, "{`quantity`: `2`}");
        Login reader = reader();
        String query = "SELECT DISTINCT offending_values, corrected_values, note FROM dq.reject_reasons ORDER BY 1, 2";
        try (Psql psql = reader.connect()) {
            assertThat(psql.rows(query))
                    .containsExactly("NULL|NULL|Role " + reader.role() + " may not read stage.orders_reject.");

            sql("""
                    GRANT USAGE ON SCHEMA stage TO %1$s; REVOKE SELECT ON dq.corrections FROM %1$s;
                    GRANT SELECT (dq_run_id, dq_reject_id, dq_status, dq_rule_id, dq_warning_id, dq_error) ON stage.orders_reject TO %1$s""".formatted(reader.role()));
            assertThat(psql.rows(query)).containsExactly("{\"quantity\": \"***\"}|NULL|NULL");

            sql("GRANT SELECT ON stage.orders_reject TO " + reader.role());
            assertThat(psql.rows(query))
                    .containsExactly("{\"quantity\": \"900\"}|NULL|NULL", "{\"quantity\": \"two\"}|NULL|NULL");
        }
    }

    @Test
    void outlivesOldRunsErasureAndChangesToTheTable() {
        orders();
        publish();
        sql(
                "UPDATE dq.rule_results SET column_names = NULL; UPDATE stage.orders_reject SET quantity = NULL WHERE id = 2");
        record(2, "erased");
        sql("ALTER TABLE stage.orders_reject RENAME TO archive");
        assertThat(reasons("column_names, offending_values, note"))
                .containsExactly(
                        "{quantity}|NULL|Its values have been erased.", "{quantity}|{\"quantity\": \"two\"}|NULL");

        sql("ALTER TABLE stage.archive DROP quantity");
        assertThat(reasons("column_names, offending_values")).containsExactly("{quantity}|NULL", "{quantity}|NULL");

        sql("DROP TABLE stage.archive");
        assertThat(reasons("dq_reject_id, dq_rule_id, rule_version, note"))
                .containsExactly("NULL|QTY|1|The reject table stage.orders_reject is gone.");
    }

    @Test
    void tellsApartJobsThatShareATable() {
        orders();
        sql("INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name) VALUES ('again', 'stage.orders')");
        publish();
        engine.run(RunRequest.of("again"));

        assertThat(rows("SELECT etl_job_name, count(dq_reject_id) FROM dq.reject_reasons GROUP BY 1 ORDER BY 1"))
                .containsExactly("again|2", "orders|2");
    }

    @Test
    void readsOneRunOrOneRowThroughAnIndex() {
        orders();
        for (int day = 1; day <= 8; day++) {
            sql(
                    "TRUNCATE stage.orders; INSERT INTO stage.orders SELECT %d * 1000 + n, 500 + n FROM generate_series(0, 100) n"
                            .formatted(day));
            publish(Map.of("run_date", "2026-01-0" + day));
        }
        sql("ANALYZE stage.orders_reject");

        assertThat(scans("dq.reject_reasons WHERE run_id = " + lastRun())).isEqualTo(new Scans(0, 1, 100));
        assertThat(scans("dq.reject_reasons WHERE run_date > '2026-01-06'")).isEqualTo(new Scans(0, 2, 200));
        assertThat(scans("dq.reject_reasons WHERE etl_job_name = 'other'")).isEqualTo(new Scans(0, 0, 0));
        assertThat(scans("dq.reject_story('orders', " + reject(4050) + ")")).isEqualTo(new Scans(0, 2, 2));
        assertThat(scans("stage.orders_reject WHERE id = 1")).isEqualTo(new Scans(1, 0, 800));
    }

    private Scans scans(String from) {
        return Scans.of(psql(), "stage.orders_reject", () -> rows("SELECT * FROM " + from));
    }

    private List<String> reasons(String columns) {
        return rows("SELECT " + columns + " FROM dq.reject_reasons").stream()
                .sorted()
                .toList();
    }
}
