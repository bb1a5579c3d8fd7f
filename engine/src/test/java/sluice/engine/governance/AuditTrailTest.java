package sluice.engine.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import sluice.testing.Login;
import sluice.testing.Psql;

class AuditTrailTest extends GovernedTest {

    private Login grantedEverything() {
        stage("id int", "(1), (-1)");
        condition("ID", "id < 0");
        publish();
        Login login = database().newLogin();
        sql("GRANT USAGE ON SCHEMA dq, stage TO %1$s; GRANT ALL ON ALL TABLES IN SCHEMA dq, stage TO %1$s"
                .formatted(login.role()));
        return login;
    }

    @Test
    void grantAllDoesNotLetARoleRewriteThePast() {
        Stream<String> rewrites = Stream.of(
                        "dq.rule_history operation",
                        "dq.job_history operation",
                        "dq.rule_type_history operation",
                        "dq.rule_reviews reason",
                        "dq.four_eyes_switches reason",
                        "dq.rule_results message",
                        "dq.run_log message",
                        "dq.reject_changes reason",
                        "dq.corrections reason",
                        "dq.run_approvals reason",
                        "stage.orders_reject dq_status")
                .flatMap(target -> Stream.of("UPDATE %s SET %s = 'x'", "DELETE FROM %s", "TRUNCATE %s CASCADE")
                        .map(statement -> statement.formatted((Object[]) target.split(" "))));
        Stream<String> additions = Stream.of(
                        "rule_history", "job_history", "rule_reviews", "run_approvals", "rule_results")
                .map("INSERT INTO dq.%1$s TABLE dq.%1$s"::formatted);
        try (Psql session = grantedEverything().connect()) {
            Stream.concat(rewrites, additions)
                    .forEach(statement -> assertThatThrownBy(() -> session.execute(statement), statement)
                            .hasMessageContaining("is part of the audit trail"));
        }
    }

    @Test
    void whoAndWhenCannotBeMadeUp() {
        Login login = grantedEverything();
        sql(
                "INSERT INTO dq.corrections (run_id, dq_reject_id, new_values, reason, corrected_by) SELECT run_id, 1, '{}', 'typo', 'steward_1' FROM dq.run_log");
        as(login, """
                INSERT INTO dq.corrections (run_id, dq_reject_id, new_values, reason, corrected_by, corrected_at, carried_from)
                SELECT run_id, 2, claimed::jsonb, reason, corrected_by, corrected_at, correction_id
                FROM dq.corrections, unnest(ARRAY['{}', '{"id": "7"}']) claimed;
                INSERT INTO dq.reject_changes (run_id, reject_ids, row_count, action, old_status, reason, changed_by, changed_at)
                SELECT run_id, '{}', 0, 'dismissed', 'open', 'none', 'steward_1', '2001-01-01' FROM dq.run_log;
                INSERT INTO dq.run_log (etl_job_name, run_date, parameters, transaction_id, started_by, started_at)
                VALUES ('other', now(), '{}', 3, 'operator_1', '2001-01-01')""");
        assertThat(rows("SELECT corrected_by FROM dq.corrections WHERE dq_reject_id = 2 ORDER BY new_values"))
                .containsExactly("steward_1", login.role());
        assertThat(rows("""
                SELECT changed_by, changed_at > '2002-01-01' FROM dq.reject_changes
                UNION ALL SELECT started_by, started_at > '2002-01-01' FROM dq.run_log WHERE etl_job_name = 'other'""")).containsExactly(login.role() + "|t", login.role() + "|t");
    }

    @Test
    void initProtectsARejectTableThatAnEarlierReleaseMade() {
        Login login = grantedEverything();
        sql("DROP TRIGGER sluice_append_only ON stage.orders_reject");
        engine.init();
        assertThatThrownBy(() -> as(login, "DELETE FROM stage.orders_reject")).hasMessageContaining("audit trail");
    }

    @Test
    void everyVersionOfAJobIsKeptAndRunsMakeNone() {
        Login author = member("author");
        grantedEverything();
        as(
                author,
                "UPDATE dq.etl_rt_daily_jobs SET max_reject_percent = 5; UPDATE dq.etl_rt_daily_jobs SET max_reject_percent = 5");
        hold();
        assertThat(rows("SELECT job_version FROM dq.runs ORDER BY run_id")).containsExactly("1", "2");
        sql("BEGIN; ALTER TABLE dq.etl_rt_daily_jobs ADD later int");
        job("later = 1");
        job("etl_job_name = 'sales'");
        sql("TRUNCATE dq.etl_rt_daily_jobs CASCADE");
        List<String> history = rows("""
                SELECT etl_job_name, job_version, operation, definition ->> 'max_reject_percent', definition ->> 'later', changed_by = session_user
                FROM dq.job_history ORDER BY changed_at""");
        sql("ROLLBACK");
        assertThat(history)
                .containsExactly(
                        "orders|1|insert|NULL|NULL|t",
                        "orders|2|update|5|NULL|f",
                        "orders|3|update|5|1|t",
                        "orders|4|delete|5|1|t",
                        "sales|1|insert|5|1|t",
                        "sales|2|delete|5|1|t");
    }

    @Test
    void ownRuleTypesHaveAHistoryAndBuiltInOnesNone() {
        sql("""
                INSERT INTO dq.etl_dq_rule_type (dq_rule_type, template) VALUES ('Own', 'true');
                UPDATE dq.etl_dq_rule_type SET template = 'false' WHERE dq_rule_type = 'Own';
                DELETE FROM dq.etl_dq_rule_type WHERE dq_rule_type = 'Own'""");
        assertThat(
                        rows(
                                "SELECT dq_rule_type, operation, definition ->> 'template' FROM dq.rule_type_history ORDER BY type_version"))
                .containsExactly("Own|insert|true", "Own|update|false", "Own|delete|false");
    }
}
