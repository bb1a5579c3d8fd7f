package sluice.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the rule types of the contract make of awkward data. */
class RulesTest extends EngineTest {

    @Test
    void rejectsOrphansWhenTheParentHoldsANull() {
        stage("customer text", "('a'), ('z'), (NULL)");
        sql("CREATE TABLE stage.parent AS VALUES ('a'), (NULL)");
        rule("FK", "Foreign_Key", "{`columns`: [`customer`], `ref_table`: `stage.parent`, `ref_columns`: [`column1`]}");
        publish();
        assertThat(rejected("customer")).containsExactly("z");
    }

    @Test
    void comparesWholeKeysAndPassesPartlyMissingOnes() {
        stage("n int, code text", "(1, 'A'), (1, 'B'), (9, NULL), (9, ' ')");
        sql("CREATE TABLE stage.parent (n, code) AS VALUES (1, 'A'), (2, 'B')");
        rule(
                "FK",
                "foreign_key",
                "{`columns`: [`n`, `code`], `ref_table`: `stage.parent`, `ref_columns`: [`n`, `code`]}");
        publish();
        assertThat(rejected("n, code")).containsExactly("1|B");
    }

    @ParameterizedTest
    @CsvSource({
        "text, integer, 7, x",
        "text, bigint, 9223372036854775807, 9223372036854775808",
        "text, numeric, 7.50, 7.5x",
        "integer, text, 7, 8",
        "text, date, 2024-02-29, 2023-02-29",
        "text, uuid, 123e4567-e89b-12d3-a456-426614174000, 123e4567",
        "varchar(5), char(5), ab, abc",
        "text, boolean, t, maybe",
        "text, inet, 10.0.0.1, 10.0.0.256",
        "text, real, 0.1, 0.2",
        "numeric, real, 0.1, 0.2",
        "text COLLATE \"POSIX\", text COLLATE \"C\", a, b",
        "integer, numeric, 7, 8"
    })
    void matchesAKeyOfAnotherType(String stageType, String parentType, String present, String absent) {
        stage("id " + stageType, "('" + present + "'), ('" + absent + "')");
        sql("CREATE TABLE stage.parent AS SELECT '" + present + "'::" + parentType + " AS id");
        rule("FK", "Foreign_Key", "{`columns`: [`id`], `ref_table`: `stage.parent`, `ref_columns`: [`id`]}");
        publish();
        assertThat(rejected("id, dq_error")).containsExactly(absent + "|NULL");
    }

    @Test
    void checksAKeyAgainstTheStageItself() {
        stage("id int, boss int", "(1, NULL), (2, 1), (3, 9)");
        rule("FK", "Foreign_Key", "{`columns`: [`boss`], `ref_table`: `stage.orders`, `ref_columns`: [`id`]}");
        publish();
        assertThat(rejected("id")).containsExactly("3");
    }

    @Test
    void rejectsTheRowThatRaisesAndRecordsWhy() {
        stage("amount text", "('12'), ('abc'), ('500')");
        condition("BIG", "amount::numeric > 100");
        condition("OTHER", "amount = '500'");
        publish();
        assertThat(passed("amount")).containsExactly("12");
        assertThat(rejected("amount, dq_rule_id, dq_error"))
                .containsExactly("500|BIG,OTHER|NULL", "abc|BIG|BIG: invalid input syntax for type numeric: \"abc\"");
        assertThat(rows("SELECT dq_rule_id, rows_failed, rows_errored FROM dq.rule_results ORDER BY 1"))
                .containsExactly("BIG|2|1", "OTHER|1|0");
    }

    @Test
    void catchesErrorsFromSubqueriesAndFunctions() {
        stage("n int", "(0), (1), (2), (3)");
        sql("""
                CREATE TABLE stage.parent (n) AS VALUES (1), (1), (2);
                CREATE FUNCTION stage.fussy(n int) RETURNS boolean LANGUAGE plpgsql
                AS 'BEGIN IF n = 3 THEN RAISE ''no threes''; END IF; RETURN false; END'""");
        condition("DIV", "10 / n < 0");
        condition("FN", "stage.fussy(n)");
        condition("SUB", "(SELECT p.n FROM stage.parent p WHERE p.n = orders.n) < 0");
        publish();
        assertThat(rejected("n, dq_rule_id")).containsExactly("0|DIV", "1|SUB", "3|FN");
    }

    @Test
    void letsAConditionGuardTheNext() {
        stage("amount text", "('12'), ('abc'), ('500')");
        sql(
                "CREATE FUNCTION stage.is_number(t text) RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RETURN t ~ ''^[0-9]+$''; END'");
        condition("BIG", "stage.is_number(amount) AND amount::int > 100");
        publish();
        assertThat(rejected("amount")).containsExactly("500");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "numeric", "double precision", "real"})
    void rejectsNanAndInfinityAgainstOnlyAMinimum(String type) {
        stage("x " + type, "('0.1'), ('NaN'), ('Infinity'), ('0.09')");
        rule("R", "Range", "{`column`: `x`, `min`: 0.1}");
        publish();
        assertThat(passed("x")).containsExactly("0.1");
    }

    @Test
    void comparesARangeOfDatesOnAnyKindOfColumn() {
        stage("d date, ts timestamp", "('2024-01-31', '2024-01-31 23:59'), ('2024-02-01', '2024-02-01')");
        rule("D", "Range", "{`column`: `d`, `max`: `{{run_date}}`}");
        rule("TS", "Range", "{`column`: `ts`, `min`: `2024-01-01`, `max`: `2024-01-31`}");
        publish(Map.of("run_date", "2024-01-31"));
        assertThat(rejected("d, dq_rule_id")).containsExactly("2024-02-01|D,TS");
    }

    @Test
    void matchesAPatternAgainstTheTextOfANumber() {
        stage("n int", "(123), (1234)");
        rule("F", "Format", "{`column`: `n`, `pattern`: `[0-9]{3}`}");
        publish();
        assertThat(rejected("n")).containsExactly("1234");
    }

    @Test
    void anchorsEveryBranchOfAPatternThatHasOptions() {
        stage("code text", "('AB'), ('cd'), ('abx'), ('xcd')");
        rule("F", "Format", "{`column`: `code`, `pattern`: `(?i)ab|cd`}");
        publish();
        assertThat(passed("code")).containsExactly("AB", "cd");
    }

    @Test
    void comparesAllowedValuesAsTheColumnsType() {
        sql("CREATE TYPE stage.mood AS ENUM ('ok', 'bad')");
        stage("n numeric, code text, mood stage.mood", "(1.0, '1', 'ok'), (3, '3', 'bad')");
        rule("N", "Allowed_Values", "{`column`: `n`, `values`: [1, 2, null]}");
        rule("C", "Allowed_Values", "{`column`: `code`, `values`: [1, 2]}");
        rule("M", "Allowed_Values", "{`column`: `mood`, `values`: [`ok`, `retired`]}");
        publish();
        assertThat(rejected("n, dq_rule_id")).containsExactly("3|C,M,N");
    }

    @Test
    void flagsOnlyRowsInsideWhere() {
        stage("country text, zip text", "('US', NULL), ('DE', NULL), (NULL, NULL), ('US', '1')");
        rule("ZIP", "Not_Null", "{`columns`: [`zip`], `where`: `country = 'US' OR false`}");
        publish();
        assertThat(rejected("country, zip")).containsExactly("US|NULL");
    }

    @Test
    void marksButKeepsRowsThatBreakAWarnRule() {
        stage("n int", "(1), (2), (3)");
        condition("b", "n > 1");
        condition("A", "n > 2");
        condition("a", "n > 2");
        condition("B", "n > 2");
        change("b", "severity = 'warn'");
        publish();
        assertThat(passed("n")).containsExactly("1", "2");
        assertThat(rows("SELECT * FROM stage.orders ORDER BY n"))
                .containsExactly("1|NULL|NULL|0", "2|NULL|b|0", "3|A,B,a|b|0");
    }

    @Test
    void takesTodayFromTheJobsZone() {
        stage("zone text", "('Pacific/Kiritimati'), ('Pacific/Pago_Pago')");
        job("time_zone = 'Pacific/Pago_Pago'");
        condition("TODAY", "current_date <> (now() AT TIME ZONE zone)::date OR current_date <> {{run_date}}");
        publish();
        assertThat(passed("zone")).containsExactly("Pacific/Pago_Pago");
    }

    @Test
    void copesWithHundredsOfColumnsRulesAndPatterns() {
        stage(
                IntStream.range(0, 300)
                        .mapToObj(i -> "c" + i + " text DEFAULT 'v" + i + "'")
                        .collect(joining(", ")),
                "(DEFAULT)");
        sql("""
                INSERT INTO stage.orders (c7, c299) VALUES ('x', 'x');
                INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule)
                SELECT 'R' || lpad(i::text, 3, '0'), 'stage.orders', 'Row_Level_DQ_Reject',
                       format(CASE WHEN i < 60 THEN 'c%1$s !~ ''^v%1$s$''' ELSE 'c%1$s = ''x''' END, i % 300)
                FROM generate_series(0, 499) i""");
        publish();
        assertThat(rejected("dq_rule_id")).containsExactly("R007,R299,R307");
        List<String> passes = Stream.of(engine.explain(RunRequest.of("orders")).split("-- Check "))
                .skip(1)
                .toList();
        assertThat(passes)
                .hasSizeLessThan(12)
                .allSatisfy(pass -> assertThat(pass.split("!~")).hasSizeLessThan(32));
    }
}
