package sluice.engine.governance;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static sluice.testing.TestDatabase.administer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import sluice.engine.Engine;
import sluice.engine.RunReport;
import sluice.engine.RunRequest;
import sluice.engine.authoring.Checker;
import sluice.engine.authoring.Trial;
import sluice.engine.authoring.TrialRequest;
import sluice.engine.db.Cancellation;
import sluice.engine.db.Session;
import sluice.engine.seal.Erasure;
import sluice.engine.seal.Retention;
import sluice.engine.seal.Verifier;
import sluice.metadata.Metadata;
import sluice.metadata.RunStore;
import sluice.testing.Login;
import sluice.testing.Psql;
import sluice.testing.TestDatabase;

class RolesTest extends GovernedTest {
    private final Map<String, Login> people = new LinkedHashMap<>();

    @BeforeEach
    void runAsAnOperatorWhoOwnsTheStage() {
        Stream.of("author", "operator", "steward", "auditor")
                .forEach(duty -> people.computeIfAbsent(duty, this::member));
        people.computeIfAbsent("colleague", name -> member("operator"));
        Login operator = people.get("operator");
        sql("GRANT USAGE, CREATE ON SCHEMA stage TO %s WITH GRANT OPTION; GRANT USAGE ON SCHEMA stage TO PUBLIC"
                .formatted(operator.role()));
        as(operator, "CREATE TABLE stage.orders AS SELECT * FROM (VALUES (1, '5'), (2, 'two')) rows (id, quantity)");
        condition("QTY", "quantity::int > 500");
        job("load_params = '{\"table\": \"stage.loaded\", \"mode\": \"append\"}'");
        for (int i = 0; i < 2; i++) {
            expect(RunReport.Ending.PUBLISHED, new Engine(operator.dataSource()).run(RunRequest.of("orders")));
        }
        sql(
                "INSERT INTO dq.corrections (run_id, dq_reject_id, new_values, reason) SELECT max(run_id), 1, '{}', 'typo' FROM dq.run_log");
    }

    @Test
    void anOperatorErasesAndPurgesAndAnAuditorVerifies() {
        DataSource operator = people.get("operator").dataSource();
        assertThat(Erasure.erase(operator, null, Map.of("quantity", "two"), "Asked.", false)
                        .erased())
                .containsEntry("stage.orders_reject", 2L);
        try (Session session = Session.begin(operator)) {
            assertThat(new Retention(session).purge("orders", "0 days", false)).contains(new Retention.Purged(1, 0));
            session.commit();
        }
        assertThat(Verifier.verify(people.get("auditor").dataSource(), null, null, null)
                        .verified())
                .isTrue();
    }

    @Test
    void eachRoleMayDoItsWorkAndNoMore() {
        String table = """
                author operator steward auditor colleague | SELECT FROM dq.runs, dq.rule_results, dq.rule_history, dq.job_history, dq.job_status
                author                   | UPDATE dq.etl_dq_master SET dq_rule = 'false'
                author                   | DELETE FROM dq.etl_dq_master
                author                   | INSERT INTO dq.etl_dq_rule_type (dq_rule_type, template) VALUES ('Own', 'true')
                author                   | UPDATE dq.etl_rt_daily_jobs SET max_reject_percent = 100
                author operator colleague | UPDATE dq.etl_rt_daily_jobs SET is_paused = true
                operator colleague       | SELECT dq.request_run('orders')
                operator colleague       | SELECT FROM dq.etl_dq_alert
                operator steward auditor | SELECT FROM stage.orders_reject
                operator                 | UPDATE stage.orders_reject SET dq_status = 'released'
                operator                 | DELETE FROM stage.orders_reject
                operator                 | SELECT FROM stage.orders
                steward                  | SELECT dq.dismiss('orders', ARRAY[]::bigint[], 'test')
                steward                  | SELECT dq.correct('orders', ARRAY[]::bigint[], '{"id": 3}', 'test')
                steward                  | SELECT dq.dismiss('orders', max(dq_reject_id), 'test') FROM stage.orders_reject
                operator                 | UPDATE stage.orders_reject SET quantity = '2'
                operator                 | UPDATE stage.orders_reject SET dq_status = 'dismissed'
                operator colleague       | INSERT INTO dq.reject_changes (run_id, reject_ids, row_count, action, old_status, reason) SELECT max(run_id), '{}', 0, 'erased', 'open', 'test' FROM dq.run_log
                nobody                   | UPDATE dq.loads SET target_table = 'elsewhere'
                nobody                   | UPDATE dq.etl_dq_rule_type SET template = 'false' WHERE dq_rule_type = 'Not_Null'
                nobody                   | UPDATE dq.etl_dq_alert SET target = 'elsewhere'
                nobody                   | TRUNCATE dq.etl_dq_master
                nobody                   | UPDATE dq.run_log SET rows_loaded = 7
                nobody                   | DELETE FROM dq.rule_history
                nobody                   | SELECT dq.set_four_eyes(true, 'policy')
                nobody                   | CREATE TABLE dq.mine ()
                """;
        people.forEach((name, login) -> {
            try (Psql session = login.connect()) {
                table.lines()
                        .map(line -> line.split("[|]"))
                        .forEach(line -> assertThat(may(session, line[1]))
                                .as("%s:%s", name, line[1])
                                .isEqualTo(line[0].contains(name)));
                boolean sees = may(session, "TABLE dq.corrections")
                        && !session.rows("TABLE dq.corrections").isEmpty();
                assertThat(sees).as("%s sees corrections", name).isEqualTo("operator steward auditor".contains(name));
            }
        });
        assertThat(may(psql(), "UPDATE stage.orders_reject SET dq_status = 'dismissed' WHERE id = 2"))
                .isTrue();
    }

    @Test
    void aStewardAndAnOperatorSeeARejectThroughWithoutTheOwner() {
        Engine operator = new Engine(people.get("operator").dataSource());
        String correct =
                "SELECT dq.correct('orders', max(dq_reject_id), '{\"quantity\": 2}', 'typo') FROM stage.orders_reject";
        as(people.get("steward"), correct);
        job("max_reject_percent = 0");
        long held = requireNonNull(expect(RunReport.Ending.HELD, operator.run(RunRequest.of("orders")))
                .runId());
        String approve = "SELECT dq.approve_run(" + held + ", 'expected')";
        assertThatThrownBy(() -> as(people.get("steward"), approve)).hasMessageContaining("permission denied");
        as(people.get("operator"), approve);
        expect(RunReport.Ending.PUBLISHED, operator.run(RunRequest.of("orders")));
        expect(RunReport.Ending.PUBLISHED, operator.run(RunRequest.replay("orders", Map.of(), false)));

        try (Psql session = people.get("operator").connect()) {
            assertThat(session.rows("SELECT quantity FROM stage.loaded ORDER BY id"))
                    .containsExactly("5", "2");
        }
        assertThat(
                        rows(
                                "SELECT DISTINCT corrected_by FROM dq.corrections WHERE carried_from IS NOT NULL AND new_values <> '{}'"))
                .containsExactly(people.get("steward").role());
    }

    @Test
    void anAuditorReadsEverythingButTheMachinery() {
        assertThat(rows("""
                SELECT relname FROM pg_class WHERE relnamespace = 'dq'::regnamespace AND relkind IN ('r', 'v')
                  AND has_table_privilege('%1$s', oid, 'INSERT, UPDATE, DELETE, TRUNCATE') >= has_table_privilege('%1$s', oid, 'SELECT')
                  AND relname !~ '^(qrtz_|databasechangelog|seal_queue)'""".formatted(people.get("auditor").role())))
                .containsExactlyInAnyOrder(
                        "etl_dq_alert",
                        "job_channels",
                        "alert_outbox",
                        "open_alerts",
                        "schedules",
                        "appended_rows",
                        "fuzzy_fingerprints",
                        "fuzzy_indexes");
    }

    @Test
    void anAuthorWhoMayReadTheStageCanTryAndCheckRules() {
        as(
                people.get("operator"),
                "GRANT SELECT ON stage.orders TO " + people.get("author").role());
        Trial.Report report = new Trial(
                        new Engine(people.get("author").dataSource()),
                        new TrialRequest("orders", Map.of(), List.of(), null, null, 1))
                .run(step -> {}, new Cancellation());
        assertThat(report.verdicts().counts().rejected()).isEqualTo(1);
        assertThat(new Checker(new Engine(people.get("author").dataSource()), Map.of())
                        .everything()
                        .errors())
                .isZero();
    }

    @Test
    void aRevokedRejectTableStaysRevoked() {
        Login operator = people.get("operator");
        as(
                operator,
                "REVOKE SELECT ON stage.orders_reject FROM "
                        + value("SELECT role_name FROM dq.roles WHERE duty = 'auditor'"));
        engine.init();
        expect(RunReport.Ending.PUBLISHED, new Engine(operator.dataSource()).run(RunRequest.of("orders")));
        assertThatThrownBy(() -> as(people.get("auditor"), "TABLE stage.orders_reject"))
                .hasMessageContaining("permission denied");
    }

    @Test
    void anotherOperatorRecordsThatARunHasDiedAndItsOwnSaysWhy() {
        as(
                people.get("operator"),
                "INSERT INTO dq.run_log (etl_job_name, run_date, parameters, transaction_id) VALUES ('orders', now(), '{}', pg_current_xact_id()::text::bigint)");
        long run = Long.parseLong(value("SELECT max(run_id) FROM dq.run_log"));
        for (String name : List.of("colleague", "operator")) {
            try (Psql session = people.get(name).connect()) {
                RunStore runs = Metadata.on(session.connection()).runs();
                if (name.equals("colleague")) {
                    runs.closeDeadRuns();
                } else {
                    runs.fail(run, "Timed out.");
                }
                assertThat(may(session, "UPDATE dq.run_log SET message = 'All well.' WHERE run_id = " + run))
                        .isFalse();
            }
        }
        assertThat(value("SELECT status, message FROM dq.run_log WHERE run_id = " + run))
                .isEqualTo("failed|Timed out.");
    }

    @Test
    void aRenamedDatabaseKeepsItsRolesAndNoOtherDatabaseSharesThem() {
        try (TestDatabase first = new TestDatabase()) {
            Login owner = first.owner();
            String name = owner.database();
            Login renamed = new Login(owner.host(), owner.port(), name + "-Old", owner.role(), owner.password());
            administer("ALTER ROLE " + owner.role() + " CREATEROLE");
            String roles = initAndDescribe(owner);
            assertThat(roles).startsWith("Roles to grant: sluice_" + name + "_auditor, ");
            administer("ALTER DATABASE %1$s RENAME TO \"%1$s-Old\"".formatted(name));
            try {
                administer("CREATE DATABASE %1$s TEMPLATE \"%1$s-Old\" OWNER %2$s".formatted(name, owner.role()));
                assertThat(initAndDescribe(renamed)).isEqualTo(roles);
                assertThat(initAndDescribe(owner)).startsWith("Roles to grant").doesNotContain(name + "_auditor");
                try (Psql copy = owner.connect()) {
                    assertThat(copy.value("SELECT has_table_privilege('sluice_" + name
                                    + "_auditor', 'dq.corrections', 'SELECT')"))
                            .isEqualTo("f");
                }
            } finally {
                administer("DROP DATABASE \"" + name + "-Old\" WITH (FORCE)");
            }
        }
    }

    private static String initAndDescribe(Login owner) {
        Engine engine = new Engine(owner.dataSource());
        engine.init();
        return Roles.describe(engine);
    }
}
