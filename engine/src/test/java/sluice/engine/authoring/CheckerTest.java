package sluice.engine.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sluice.engine.EngineTest;

class CheckerTest extends EngineTest {

    private List<String> findings() {
        return new Checker(engine, Map.of())
                .everything().findings().stream()
                        .map(finding -> (finding.error() ? "error " : "warning ") + finding.describe())
                        .toList();
    }

    @BeforeEach
    void load() {
        stage("id text, line text, quantity text", "('a', '9', '1'), ('a', '10', '2')");
        job("flag_stage = false");
    }

    @Test
    void findsNothingInASoundJobAndWritesNothing() {
        condition("QTY", "quantity::int > 5");
        assertThat(findings()).isEmpty();
        assertThat(value("SELECT count(*), to_regclass('stage.orders_dq') FROM dq.runs"))
                .isEqualTo("0|NULL");
    }

    @Test
    void reportsEveryProblemAtOnce() {
        job("dq_stage_table_name = 'stage.orders'");
        condition("A", "quantty::int > 5");
        rule("B", "Range", "{`column`: `quantity`, `min`: 1, `mx`: 5}");
        rule("C", "Foreign_Key", "{`columns`: [`id`], `ref_table`: `stage.order`, `ref_columns`: [`id`]}");
        condition("D", "true");
        change("D", "stage_table_name = 'elsewhere.gone'");
        assertThat(findings())
                .satisfiesExactly(
                        job -> assertThat(job).contains("error", "the stage itself"),
                        a -> assertThat(a).contains("error Rule A", "orders.quantity", "line 1, column 1"),
                        b -> assertThat(b).contains("error Rule B", "Did you mean max?"),
                        c -> assertThat(c).contains("error Rule C", "Did you mean stage.orders?"),
                        d -> assertThat(d).contains("error Rule D", "names no table"));
    }

    @Test
    void warnsOfRulesThatRunButMislead() {
        job("flag_stage = true");
        sql("""
                CREATE TABLE stage.customers (id text);
                INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name, is_active) VALUES ('customers', 'stage.customers', false);
                CREATE FUNCTION stage.odd(t text) RETURNS boolean LANGUAGE sql RETURN t = '1'""");
        rule("A", "De_Dupe_Check", "{`keys`: [`id`], `order_by`: `id, line DESC`}");
        rule("B", "Foreign_Key", "{`columns`: [`id`], `ref_table`: `stage.customers`, `ref_columns`: [`id`]}");
        condition("C", "quantity = NULL");
        condition("D", "id NOT IN (SELECT id FROM stage.customers)");
        condition("E", "stage.odd(quantity)");
        assertThat(findings())
                .allMatch(finding -> finding.startsWith("warning"))
                .satisfiesExactly(
                        job -> assertThat(job).contains("will add", "COPY", "flag_stage"),
                        a -> assertThat(a).contains("line::numeric"),
                        b -> assertThat(b).contains("unchecked stage", "stage.customers_dq"),
                        c -> assertThat(c).contains("IS NULL"),
                        d -> assertThat(d).contains("NOT EXISTS"),
                        e -> assertThat(e).contains("PARALLEL SAFE"));
    }

    @Test
    void runsARulesExamples() {
        condition("QTY", "quantity::int > 5");
        change("QTY", """
                examples = '{"pass": [{"quantity": 5}, {"quantity": "6"}], "fail": [{"quantity": "x"}, {"id": "a"}]}'""");
        assertThat(findings())
                .containsExactly(
                        "error Rule QTY: Example {\"quantity\":\"6\"} should pass, but fails.",
                        "error Rule QTY: Example {\"id\":\"a\"} should fail, but passes.");
    }

    @Test
    void runsTheExamplesOfAnOwnTypeWhichInitLeavesAlone() {
        sql("""
                INSERT INTO dq.etl_dq_rule_type (dq_rule_type, template, parameters, examples) VALUES
                ('Even', '{{column.number}} % 2 = 1', '{"column": "column"}', '[{"params": {"column": "n"}, "fail": [{"n": 2}]}]');
                UPDATE dq.etl_dq_rule_type SET template = 'true' WHERE dq_rule_type = 'Not_Null'""");
        engine.init();
        rule("EVEN", "even", "{`column`: `quantity`}");
        rule("SET", "Not_Null", "{`columns`: [`id`]}");
        assertThat(findings()).containsExactly("error Rule type Even: Example {\"n\":2} should fail, but passes.");
        publish();
        assertThat(rejected("quantity, dq_rule_id")).containsExactly("1|EVEN");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "{{colum}} IS NULL;Did you mean column?",
                "{{column.class}};there is no class",
                "{{> /etc/hostname}};cannot include",
                "{{#column}};not valid"
            })
    void refusesATemplateThatReachesBeyondItsParameters(String template, String message) {
        sql("INSERT INTO dq.etl_dq_rule_type (dq_rule_type, template, parameters) VALUES ('Own', '" + template
                + "', '{\"column\": \"column\"}')");
        rule("OWN", "Own", "{`column`: `id`}");
        assertThat(findings()).singleElement().asString().contains(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Not_Nul;{`columns`: [`id`]};Did you mean Not_Null?",
                "Not_Null;{`column`: `id`};needs columns",
                "Range;{`column`: `id`};needs max or min",
                "Row_Level_DQ_Reject;{};needs its SQL",
                "De_Dupe_Check;{};needs keys"
            })
    void refusesAPlainlyWrongRuleAtInsert(String type, String parameters, String message) {
        assertThatThrownBy(() -> rule("R", type, parameters)).hasMessageContaining(message);
    }
}
