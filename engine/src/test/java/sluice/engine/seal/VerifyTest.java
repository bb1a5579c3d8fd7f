package sluice.engine.seal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import sluice.engine.RunReport.Ending;
import sluice.engine.db.Session;
import sluice.testing.Login;
import sluice.testing.Psql;

class VerifyTest extends SealedTest {

    /** A statement, SQL for how verify names a row of the table, and what verify must then say. */
    private record Tampering(String table, String key, String statement, String problem) {}

    private static final String REJECTS = "stage.orders_reject";
    private static final List<Tampering> TAMPERINGS = List.of(
            reject("UPDATE %s SET name = coalesce(name, '') || ' '", "was changed"),
            reject("UPDATE %s SET dq_error = CASE WHEN dq_error IS NULL THEN '' END", "was changed"),
            reject("UPDATE %s SET dq_rule_id = 'OTHER'", "was changed"),
            reject("UPDATE %s SET is_duplicate = 1", "was changed"),
            reject(
                    "UPDATE %s SET dq_status = CASE dq_status WHEN 'open' THEN 'released' ELSE 'open' END",
                    "has a dq_status that"),
            reject("DELETE FROM %s", "is missing"),
            new Tampering("dq.run_log", "''", "UPDATE %s SET started_by = 'operator_2'", "was changed"),
            new Tampering("dq.run_log", "''", "DELETE FROM %s", "is missing"),
            new Tampering(
                    "dq.rule_results", "dq_rule_id", "UPDATE %s SET rows_failed = rows_failed + 1", "was changed"),
            new Tampering("dq.rule_results", "dq_rule_id", "DELETE FROM %s", "is missing"),
            new Tampering(
                    "dq.corrections",
                    "'correction_id ' || correction_id",
                    "UPDATE %s SET new_values = '{\"name\": \"z\"}'",
                    "was changed"),
            new Tampering("dq.corrections", "'correction_id ' || correction_id", "DELETE FROM %s", "is missing"),
            new Tampering(
                    "dq.reject_changes",
                    "'change_id ' || change_id",
                    "UPDATE %s SET changed_at = now()",
                    "was changed"),
            new Tampering("dq.reject_changes", "'change_id ' || change_id", "DELETE FROM %s", "is missing"),
            new Tampering(
                    "dq.run_approvals", "'run_id ' || run_id", "UPDATE %s SET person = 'steward_2'", "was changed"));

    private static Tampering reject(String statement, String problem) {
        return new Tampering(REJECTS, "'dq_reject_id ' || dq_reject_id", statement, problem);
    }

    @Test
    void namesThePlaceOfRandomTampering() {
        for (int run = 0; run < 3; run++) {
            deliver(IntStream.range(run * 400, run * 400 + 400)
                    .mapToObj(n -> "n" + n)
                    .toArray(String[]::new));
        }
        sql(correction("name LIKE '%7'", "{`quantity`: `7`}"));
        sql("INSERT INTO dq.run_approvals (run_id, reason) SELECT run_id, 'Checked.' FROM dq.run_log");
        close("dismissed", "name LIKE '%1'");
        close("released", "name LIKE '%27'");
        erase("n407");
        assertThat(purge("0 days", false).rows()).isEqualTo(89);
        assertThat(problems()).isEmpty();

        Random random = new Random(5);
        for (int round = 0; round < 3 * TAMPERINGS.size(); round++) {
            Tampering tampering = TAMPERINGS.get(round % TAMPERINGS.size());
            boolean reject = tampering.table().equals(REJECTS);
            try (Session session = Session.begin(engine.database())) {
                List<String> row = session.one(
                        "SELECT ctid, %s, %s FROM %s ORDER BY md5(concat(%d, ctid)) LIMIT 1"
                                .formatted(
                                        reject ? "dq_run_id AS run" : "run_id AS run",
                                        tampering.key() + " AS item",
                                        tampering.table(),
                                        random.nextInt()),
                        found -> List.copyOf(Session.asText(found).values()));
                session.execute(
                        tampering.statement().formatted(tampering.table()) + " WHERE ctid = '" + row.get(0) + "'");
                // The tampering is never committed, so the checks are called within its transaction.
                List<String> found = session.query(
                        "SELECT concat_ws('|', place, run_id, item, problem) FROM "
                                + (reject
                                        ? "dq.table_problems('" + REJECTS + "', NULL, NULL)"
                                        : "dq.record_problems(NULL, NULL)"),
                        problem -> problem.getString(1));
                String expected = String.join("|", tampering.table(), row.get(1), row.get(2), tampering.problem());
                assertThat(found).as(tampering.statement()).anyMatch(problem -> problem.startsWith(expected));
                if (!tampering.table().equals("dq.run_log")) {
                    assertThat(found).hasSize(1);
                }
            }
        }
    }

    @Test
    void findsAddedRowsAndRewrittenHistory() {
        long run = deliver("ann");
        sql("""
                INSERT INTO stage.orders_reject (dq_reject_id, dq_run_id, dq_status) OVERRIDING SYSTEM VALUE
                VALUES (-1, %d, 'open'), (-2, 0, 'open');
                UPDATE dq.rule_history SET dq_rule = 'false'; DELETE FROM dq.job_history""".formatted(run));
        assertThat(problems())
                .containsExactlyInAnyOrder(
                        reject(run, "-1", "was added"),
                        reject(0, "-2", "belongs to no run of this table"),
                        "dq.job_history, run " + run + ", orders version 1: is missing",
                        "dq.rule_history, run " + run + ", QTY version 1: was changed");
    }

    @Test
    void aCorrectionCannotBeReplacedByInsertingItAgain() {
        long run = deliver("ann");
        sql(correction("true", "{`quantity`: `7`}"));
        sql("""
                WITH gone AS (DELETE FROM dq.corrections RETURNING *)
                INSERT INTO dq.corrections OVERRIDING SYSTEM VALUE SELECT correction_id, run_id, dq_reject_id, '{}', reason FROM gone""");
        assertThat(problems())
                .singleElement()
                .asString()
                .startsWith("dq.corrections, run " + run)
                .endsWith("was changed");
    }

    @Test
    void findsADroppedTableOrColumnAndBoundsItsOutput() {
        long run = deliver(IntStream.range(0, 150).mapToObj(n -> "n" + n).toArray(String[]::new));
        sql("ALTER TABLE stage.orders_reject RENAME TO archive");
        assertThat(problems()).isEmpty();
        sql("ALTER TABLE stage.archive DROP name");
        assertThat(verify().problemCount()).isEqualTo(150);
        assertThat(problems()).hasSize(100).allMatch(problem -> problem.endsWith("has lost column name"));
        sql("DROP TABLE stage.archive");
        assertThat(problems())
                .containsExactly("stage.orders_reject, run " + run + ": was dropped with the run's rejects");
    }

    @Test
    void findsABrokenChainAndARemovedSeal() {
        long first = deliver("ann");
        long second = deliver("bob");
        deliver("cy");
        sql(
                "UPDATE dq.seal_chunks SET digests = set_byte(digests, 5, get_byte(digests, 5) # 1) WHERE seal_id = (SELECT seal_id FROM dq.seal_chain WHERE link = 2)");
        sql("DELETE FROM dq.seals WHERE run_id = " + second);
        assertThat(problems())
                .contains(
                        "dq.seal_chain, run " + first + ", link 2: does not match its seal",
                        "dq.seal_chain, link 3: has lost its seal",
                        "dq.run_log, run " + second + ": has no seal");
        assertThat(verify().unsealedRuns()).isZero();
    }

    @Test
    void onlyAnAnchorShowsThatTheEndOfTheChainWasCutOff() {
        deliver("ann");
        String older = verify().head();
        long run = deliver("bob");
        String head = verify().head();
        try (Session session = Session.begin(engine.database())) {
            assertThat(new Seal(session).hashOf(run)).contains(head);
        }
        sql("""
                DELETE FROM dq.run_log WHERE run_id = %1$d; DELETE FROM stage.orders_reject WHERE dq_run_id = %1$d;
                DELETE FROM dq.seals WHERE run_id = %1$d; DELETE FROM dq.seal_chain WHERE link = 3""".formatted(run));
        assertThat(problems()).containsExactly("dq.seal_head: is not the end of the chain");
        sql("UPDATE dq.seal_head SET (link, hash) = (SELECT link, hash FROM dq.seal_chain WHERE link = 2)");
        assertThat(Verifier.verify(engine.database(), null, null, older).verified())
                .isTrue();
        assertThat(Verifier.verify(engine.database(), null, null, head).verified())
                .isFalse();
    }

    @Test
    void findsACheckThatWasReplaced() {
        sql("""
                CREATE OR REPLACE FUNCTION dq.chain_problems() RETURNS TABLE (place text, run_id bigint, item text, problem text)
                LANGUAGE sql AS $$ SELECT '', 0::bigint, '', '' WHERE false $$""");
        assertThat(problems()).containsExactly("dq.chain_problems: is not the function that sluice init installs");
        engine.init();
        assertThat(problems()).isEmpty();
    }

    @Test
    void sealsOutlastSettingsNewColumnsAndWiderTypes() {
        job("time_zone = 'Asia/Kathmandu'");
        stage(
                "quantity int, at timestamptz, span interval, ratio float8, raw bytea, ok boolean, code char(4), host inet",
                "(1, NULL, NULL, NULL, NULL, NULL, NULL, NULL), (0, now(), '-1 day 2 hours', 0.1::float8 + 0.2, 'é', true, 'a', '10.0.0.1')");
        long run = publish().runId();
        sql("BEGIN; SET LOCAL TimeZone = 'America/Lima'; SET LOCAL DateStyle = 'ISO, DMY'; "
                + correction("true", "{`code`: `é`}") + "; COMMIT");
        sql(
                "ALTER ROLE CURRENT_USER SET IntervalStyle = 'iso_8601'; ALTER ROLE CURRENT_USER SET bytea_output = 'escape'");
        sql("ALTER TABLE dq.corrections ADD later int DEFAULT 1; ALTER TABLE dq.run_log ADD later int DEFAULT 1");
        assertThat(problems()).isEmpty();
        stage(
                "quantity numeric, at text, span text, ratio text, raw text, ok text, code text, host text, extra text",
                "(1), (-0.5)");
        publish();
        assertThat(problems()).isEmpty();
        sql("ALTER ROLE CURRENT_USER RESET ALL; ALTER TABLE dq.corrections DROP later");
        sql("UPDATE stage.orders_reject SET extra = 'x' WHERE dq_run_id = " + run);
        assertThat(problems()).containsExactly(reject(run, "1", "was changed"));
        sql("ALTER TABLE dq.run_log DROP later");
    }

    @Test
    void rowsThatAreOlderThanTheSchemaRaiseNoAlarm() {
        long run = deliver("ann", "bob");
        sql(
                "UPDATE stage.orders_reject SET dq_run_id = dq_run_id + 1 WHERE name = 'bob'; ALTER TABLE stage.orders_reject SET SCHEMA public");
        reset();
        addRule();
        sql("ALTER TABLE public.orders_reject SET SCHEMA stage");
        assertThat(deliver("cy")).isEqualTo(run + 1);
        assertThat(problems()).isEmpty();
        assertThat(erase("bob").erased()).containsEntry("stage.orders_reject", 1L);
        assertThat(problems()).isEmpty();
    }

    @Test
    void anOpenTransactionHoldsUpNoRun() {
        deliver("ann");
        try (Psql steward = database().owner().connect()) {
            steward.execute("BEGIN; " + correction("true", "{}") + "; SET CONSTRAINTS ALL IMMEDIATE; "
                    + correction("true", "{}"));
            job("timeout = '10 seconds', max_reject_percent = 0");
            stage("name text, quantity text", "('bob', '0'), ('good', '1')");
            expect(Ending.HELD, run());
            assertThat(problems()).isEmpty();
            steward.execute("COMMIT");
        }
        assertThat(problems()).isEmpty();
        assertThat(rows("SELECT subject FROM dq.seal_chain JOIN dq.seals USING (seal_id) ORDER BY link"))
                .containsExactly("start", "run", "run", "corrections", "corrections");
    }

    @Test
    void raisesNoAlarmWhileOthersCommit() {
        deliver("first");
        job("reject_retention = '0'");
        CompletableFuture<Void> work = CompletableFuture.runAsync(() -> {
            for (int n = 0; n < 6; n++) {
                deliver("a" + n, "b" + n);
                sql(correction("true", "{`quantity`: `7`}"));
                erase("a" + n);
            }
        });
        while (!work.isDone()) {
            assertThat(problems()).isEmpty();
        }
        work.join();
        assertThat(problems()).isEmpty();
    }

    @Test
    void aTableThatCannotBeReadIsNotVerified() {
        deliver("ann");
        Login auditor = database().newLogin();
        sql("""
                GRANT USAGE ON SCHEMA dq, stage TO %1$s; GRANT SELECT ON ALL TABLES IN SCHEMA dq TO %1$s;
                REVOKE SELECT ON dq.corrections FROM %1$s; GRANT EXECUTE ON FUNCTION dq.record_problems TO %1$s""".formatted(auditor.role()));
        Supplier<Verification> audit = () -> Verifier.verify(auditor.dataSource(), "orders", null, null);
        assertThat(audit.get().unreadable()).containsExactly(REJECTS);
        assertThat(audit.get().verified()).isFalse();
        sql("GRANT SELECT ON stage.orders_reject TO " + auditor.role());
        assertThat(audit.get().verified()).isTrue();
        sql("ALTER TABLE stage.orders_reject ENABLE ROW LEVEL SECURITY");
        assertThat(audit.get().unreadable()).containsExactly(REJECTS);
    }

    @Test
    void sealsEveryRowOfARunThatIsHashedInParallel() {
        stage("name text, quantity text", "('good', '1')");
        sql("INSERT INTO stage.orders SELECT n, '0' FROM generate_series(1, 20000) n");
        long run = publish().runId();
        sql("UPDATE stage.orders_reject SET quantity = '00' WHERE name = '12345'");
        assertThat(problems()).containsExactly(reject(run, id("12345"), "was changed"));
    }

    @Test
    void keepsToTheRunAskedFor() {
        long first = deliver("ann");
        long second = deliver("bob");
        sql("DELETE FROM stage.orders_reject WHERE name = 'ann'");
        assertThat(Verifier.verify(engine.database(), "orders", first, null).verified())
                .isFalse();
        assertThat(Verifier.verify(engine.database(), "orders", second, null).verified())
                .isTrue();
        assertThatThrownBy(() -> Verifier.verify(engine.database(), null, 0L, null))
                .hasMessageContaining("There is no run 0");
        assertThatThrownBy(() -> Verifier.verify(engine.database(), "order", null, null))
                .hasMessageContaining("There is no job order");
    }
}
