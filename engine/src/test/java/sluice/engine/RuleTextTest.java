package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sluice.metadata.Json;
import sluice.testing.Psql;

/** Rule text means what it means in psql, names may be anything, and a value is never anything but a value. */
class RuleTextTest extends EngineTest {
    private static final String HOSTILE = "x'); DROP TABLE stage.orders; -- \\' $$ {{other}} ?";

    @Test
    void worksWithAwkwardNames() {
        sql("""
                CREATE SCHEMA "Stage";
                CREATE TABLE "Stage"."Order Lines" ("countryId" text, "offset" text, "Größe" int, "a""b" text, rule text, error text);
                INSERT INTO "Stage"."Order Lines" VALUES ('DE', '1', 1, 'x'), ('DE', '2', 1, 'x'), (NULL, 'x', 9, 'y')""");
        job("stage_table_name = '\"Stage\".\"Order Lines\"'");
        rule("1", "Not_Null", "{`columns`: [`COUNTRYID`]}");
        condition("2", "\"Order Lines\".\"offset\"::int > 5");
        rule("3", "Range", "{`column`: `Größe`, `max`: 5}");
        rule("4", "Allowed_Values", "{`column`: `a\\`b`, `values`: [`x`]}");
        rule("5", "De_Dupe_Check", "{`keys`: [`countryId`, `a\\`b`]}");
        publish();
        assertThat(rows("SELECT \"offset\", dq_rule_id FROM \"Stage\".\"Order Lines_reject\" ORDER BY 1"))
                .containsExactly("2|5", "x|1,2,3,4");
    }

    @Test
    void findsRulesByTheTableTheyName() {
        stage("n int", "(1), (2)");
        condition("R", "stage.orders.n = 2");
        change("R", "stage_table_name = 'STAGE . \"orders\"'");
        assertThat(publish().counts().rejected()).isOne();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "doc ? 'bad'",
                "doc ?| array['bad', 'worse']",
                "code ~ $$^a{2,3}$$",
                "code ~ $q$^aa'?$q$",
                "n = ANY ('{{1,2},{3,4}}'::int[])",
                "code ~ '\\d'",
                "code LIKE 'aa%' AND n < 5",
                "n = 1 -- note",
                "WHERE n = 1;",
                "n = 1 /* ) ; /* nested */ ' */",
                "code = E'aa\\x31' OR code = ';'",
                "code = 'a'\n'a1'",
                "n BETWEEN 0 AND 2 AND CASE WHEN n > 0 AND n < 2 THEN true END",
                "to_jsonb(orders) ->> 'n' = '1'"
            })
    void meansWhatItMeansInPsql(String text) {
        stage("n int, code text, doc jsonb", "(1, 'aa1', '{\"bad\": 1}'), (9, 'b', '{}')");
        condition("R", text);
        publish();
        assertThat(rejected("n")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "true; DELETE FROM stage.orders",
                "true; COMMIT",
                "false) OR (true",
                "true UNION SELECT",
                "code = 'open",
                "true /* open",
                "code = $1",
                "missing = 1",
                "n + 1",
                "count(*) > 1",
                "n > 1 AND",
                "code ~ '('",
                "CASE WHEN n > 0 THEN regexp_like(code, '[') END",
                "n > 1 / 0",
                "n > {{nobody}}"
            })
    void refusesARuleThatCannotRun(String text) {
        stage("n int, code text", "(1, 'a')");
        condition("BAD", text);
        assertThat(mistake()).startsWith("Rule BAD");
        assertThat(rows("SELECT * FROM stage.orders")).containsExactly("1|a");
        assertThat(value("SELECT status FROM dq.runs")).isEqualTo("failed");
    }

    @Test
    void reportsEveryBrokenRuleWithItsPlace() {
        stage("quantity int", "(1)");
        condition("A", "quantity > 0\n  AND quantty < 5");
        rule("B", "Range", "{`column`: `quantty`, `min`: 1}");
        rule("C", "Format", "{`column`: `quantity`, `pattern`: `a)|(b`}");
        rule("D", "Row_Level_DQ_Reject", "quantity > 1", "{`wher`: `true`}");
        assertThat(mistake())
                .contains(
                        "Rule A",
                        "line 2, column 7",
                        "Rule B",
                        "Did you mean quantity?",
                        "Rule C",
                        "Rule D",
                        "Did you mean where?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name = {{who}}",
                "name = '{{who}}'",
                "name = E'{{ who }}'",
                "name = $${{who}}$$",
                "'<' || name || '>' = '<{{who}}>'",
                "name IN ({{who}})"
            })
    void keepsAValueAValue(String text) {
        stage("name text", "(" + Psql.quote(HOSTILE) + "), ('O''Brien')");
        condition("R", text);
        for (String value : List.of(HOSTILE, "O'Brien")) {
            publish(Map.of("who", value));
            assertThat(rejected("name")).containsExactly(value);
        }
    }

    @Test
    void keepsAnAllowedValueAValue() {
        stage("name text", "(" + Psql.quote(HOSTILE) + "), ('O''Brien'), ('z')");
        rule(
                "R",
                "Allowed_Values",
                Json.object()
                        .put("column", "name")
                        .set("values", Json.object().arrayNode().add(HOSTILE).add("O'Brien"))
                        .toString());
        publish();
        assertThat(rejected("name")).containsExactly("z");
    }

    @Test
    void takesAParameterFromTheCallThenTheRuleThenTheJob() {
        stage("n int", "(1), (2), (3), (4)");
        job("job_params = '{\"limit\": 3}'");
        condition("R", "n > {{limit}}");
        assertThat(publish().counts().rejected()).isEqualTo(1);
        change("R", "rule_params = '{\"limit\": 2}'");
        assertThat(publish().counts().rejected()).isEqualTo(2);
        assertThat(publish(Map.of("limit", "1.5")).counts().rejected()).isEqualTo(3);
        assertThat(publish(Map.of("limt", "1")).notices()).anyMatch(notice -> notice.contains("--param limt"));
    }

    @Test
    void givesAParameterTheTypeThatItsPlaceNeeds() {
        stage("code text, day text, n int", "('007', '2024-03-01', 5), ('7', '2024-03-09', 5)");
        rule("R", "Row_Level_DQ_Reject", """
                code = {{code}} AND day < {{run_date}} AND day::date = {{run_date}} - {{days}} AND n-{{minus}} = 6
                AND n IN ({{list}}) AND n = ANY ({{list}}) AND {{run_id}} > 0""", "{`minus`: -1, `list`: [4, 5]}");
        publish(Map.of("code", "007", "days", "7", "run_date", "2024-03-08"));
        assertThat(rejected("code")).containsExactly("007");
    }

    @Test
    void refusesBoundsThatNothingCouldMeet() {
        stage("n int", "(1)");
        rule("R", "Range", "{`column`: `n`, `min`: 10, `max`: 9}");
        assertThat(mistake()).contains("min is above max");
    }

    @Test
    void refusesAJobWithNoActiveRule() {
        stage("n int", "(1)");
        condition("R", "n > 1");
        change("R", "is_active = false");
        assertThat(mistake()).contains("No active rule");
    }

    @Test
    void stopsOnlyTheJobThatAMisspeltRuleWasMeantFor() {
        stage("n int", "(1)");
        condition("GOOD", "n > 1");
        condition("STRAY", "n > 0");
        change("STRAY", "stage_table_name = 'stage.ordrs'");
        assertThat(mistake()).contains("Rule STRAY", "stage.ordrs", "Did you mean stage.orders?");
        change("STRAY", "stage_table_name = 'stage.invoices'");
        publish();
    }
}
