package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rules that judge a batch by the job's earlier ones, over real runs. */
class HistoryRulesTest extends EngineTest {
    private static final LocalDate MONDAY = LocalDate.of(2024, 1, 1);
    private static final String WAITING = "not_enough_history";

    @BeforeEach
    void createStage() {
        stage("day date, id int, email text, quantity int", "");
        condition("QTY", "quantity < 1");
    }

    private void deliver(int day, int rows, int withoutEmail, int bad) {
        sql("""
                TRUNCATE stage.orders;
                INSERT INTO stage.orders (day, id, email, quantity)
                SELECT '%s', n, CASE WHEN n > %d THEN 'a@example.com' END, (n > %d)::int FROM generate_series(1, %d) n
                """.formatted(MONDAY.plusDays(day), withoutEmail, bad, rows));
    }

    /** Runs the stage as it is, and gives the outcome of rule H. */
    private String runOn(int day) {
        RunReport report = engine.run(
                new RunRequest("orders", Map.of("run_date", MONDAY.plusDays(day).toString()), null));
        assertThat(report.ending()).as("%s", report.message()).isIn(RunReport.Ending.PUBLISHED, RunReport.Ending.HELD);
        return latest("outcome");
    }

    private String outcome(int day, int rows, int withoutEmail, int bad) {
        deliver(day, rows, withoutEmail, bad);
        return runOn(day);
    }

    private String outcome(int day, int rows) {
        return outcome(day, rows, 0, 0);
    }

    private String latest(String column) {
        return value("SELECT " + column + " FROM dq.rule_results WHERE dq_rule_id = 'H' ORDER BY run_id DESC LIMIT 1");
    }

    @Test
    void aQuietSundayIsUsualAndAQuietTuesdayIsNot() {
        rule("H", "Volume_Anomaly", "{}");
        for (int day = 0; day < 35; day++) {
            boolean sunday = MONDAY.plusDays(day).getDayOfWeek() == DayOfWeek.SUNDAY;
            assertThat(outcome(day, (sunday ? 100 : 1000) + day % 5)).isEqualTo(day < 28 ? WAITING : "passed");
        }

        assertThat(outcome(36, 100)).isEqualTo("held");
        assertThat(latest("message"))
                .endsWith("(100 rows, against 1002 rows give or take 251 in 5 earlier Tuesday batches)");
        assertThat(outcome(41, 100)).isEqualTo("passed");
        assertThat(outcome(48, 1000)).isEqualTo("held");
    }

    @Test
    void aFlatHistoryAllowsASmallChange() {
        rule("H", "Volume_Anomaly", "{`by_weekday`: false, `min_history`: 2, `min_change_percent`: 0}");
        outcome(0, 400);
        outcome(1, 400);

        assertThat(outcome(2, 481)).isEqualTo("held");
        assertThat(outcome(2, 480)).isEqualTo("passed");
    }

    @Test
    void oneWildBatchDoesNotWidenTheBaseline() {
        rule("H", "Volume_Anomaly", "{`by_weekday`: false}");
        int day = 0;
        for (int rows : new int[] {500, 9000, 510, 490}) {
            outcome(day++, rows);
        }

        assertThat(outcome(day, 1000)).isEqualTo("held");
    }

    @Test
    void historyIsEachPublishedBatchOfAnEarlierDateOnce() {
        rule("H", "Volume_Anomaly", "{`by_weekday`: false, `min_history`: 2}");
        outcome(0, 500);
        runOn(1);
        runOn(2);
        outcome(3, 500, 0, 500);
        outcome(9, 500);
        outcome(5, 501);

        assertThat(outcome(5, 5)).isEqualTo(WAITING);
        assertThat(latest("observed ->> 'history'")).isEqualTo("1");
        assertThat(outcome(6, 5)).isEqualTo("held");
    }

    @Test
    void eachEmptyDayCounts() {
        job("allow_empty = true");
        rule("H", "Volume_Anomaly", "{`min_history`: 2}");
        outcome(6, 0);
        outcome(13, 0);

        assertThat(outcome(20, 0)).isEqualTo("passed");
        assertThat(outcome(27, 50)).isEqualTo("held");
    }

    @Test
    void aNewRuleUsesEarlierRunsUnlessItHasAWhere() {
        for (int day = 0; day < 2; day++) {
            deliver(day, 500, 0, 0);
            publish(Map.of("run_date", MONDAY.plusDays(day).toString()));
        }
        rule("H", "Volume_Anomaly", "{`by_weekday`: false, `min_history`: 2}");
        assertThat(outcome(2, 50)).isEqualTo("held");

        change("H", "rule_params = rule_params || '{\"where\": \"email IS NULL AND day = {{run_date}}\"}'");
        assertThat(outcome(2, 500, 200, 0)).isEqualTo(WAITING);
        assertThat(outcome(3, 500, 200, 0)).isEqualTo(WAITING);
        assertThat(outcome(4, 500, 20, 0)).isEqualTo("held");
        assertThat(outcome(4, 5000, 200, 0)).isEqualTo("passed");
    }

    @Test
    void nullRateIsJudgedByTheSameColumnsHistory() {
        rule("H", "Null_Rate_Anomaly", "{`column`: `email`}");
        for (int week = 0; week < 4; week++) {
            assertThat(outcome(7 * week, 1000, 100, 0)).isEqualTo(WAITING);
        }

        assertThat(outcome(28, 1000, 200, 0)).isEqualTo("held");
        assertThat(outcome(28, 3000, 330, 0)).isEqualTo("passed");
        assertThat(outcome(28, 1000, 0, 0)).isEqualTo("passed");
        change("H", "rule_params = '{\"column\": \"id\"}'");
        assertThat(runOn(28)).isEqualTo(WAITING);
    }

    @Test
    void rejectRateHoldsOrWarnsOnARise() {
        rule("H", "Reject_Rate_Anomaly", "{}");
        for (int week = 0; week < 4; week++) {
            assertThat(outcome(7 * week, 1000, 0, 0)).isEqualTo(WAITING);
        }

        assertThat(outcome(28, 1000, 0, 20)).isEqualTo("passed");
        assertThat(outcome(28, 1000, 0, 21)).isEqualTo("held");
        change("H", "severity = 'warn'");
        assertThat(runOn(28)).isEqualTo("warned");
    }

    @Test
    void statedColumnsMayHaveAnotherLetterCaseAndLeaveOutTheFlags() {
        rule("H", "Schema_Drift", "{`columns`: [`DAY`, `Id`, `email`, `quantity`]}");
        sql("ALTER TABLE stage.orders ADD dq_rule_id text, ADD is_duplicate int");

        assertThat(outcome(0, 5)).isEqualTo("passed");
    }

    @Test
    void schemaDriftHoldsUntilAChangeIsPublished() {
        rule("H", "Schema_Drift", "{}");
        assertThat(outcome(0, 5)).isEqualTo(WAITING);
        assertThat(outcome(1, 5)).as("the flag columns are new").isEqualTo("passed");

        sql("ALTER TABLE stage.orders ADD note text, DROP email, ALTER id TYPE bigint");
        assertThat(runOn(2)).isEqualTo("held");
        assertThat(latest("message")).endsWith("(email is missing; id is bigint, not integer; note is new)");
        assertThat(runOn(3)).isEqualTo("held");

        change("H", "severity = 'warn'");
        assertThat(runOn(3)).isEqualTo("warned");
        change("H", "severity = 'reject'");
        assertThat(runOn(4)).isEqualTo("passed");
    }
}
