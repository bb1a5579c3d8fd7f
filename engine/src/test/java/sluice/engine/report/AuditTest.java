package sluice.engine.report;

import java.util.Map;
import sluice.engine.EngineTest;
import sluice.engine.RunReport.Ending;
import sluice.engine.RunRequest;
import sluice.testing.Login;

/** The base of tests that read what runs have left. */
abstract class AuditTest extends EngineTest {

    /** Row 1 passes, row 2 breaks QTY, and QTY raises on row 3. */
    void orders() {
        job("flag_stage = false");
        stage("id integer, quantity text", "(1, '5'), (2, '900'), (3, 'two')");
        rule("QTY", "Row_Level_DQ_Reject", "quantity::int > {{most}}", "{`most`: 500}");
    }

    void loadInto(String columns, String parameters) {
        sql("CREATE TABLE stage.dw (" + columns + ")");
        job("load_params = '{\"table\": \"stage.dw\", " + parameters.replace('`', '"') + "}'");
    }

    String lastRun() {
        return value("SELECT max(run_id) FROM dq.runs");
    }

    /** The first reject of a stage row. */
    String reject(int id) {
        return value("SELECT min(dq_reject_id) FROM stage.orders_reject WHERE id = " + id);
    }

    void record(int id, String action) {
        sql("""
                INSERT INTO dq.reject_changes (run_id, reject_ids, row_count, action, old_status, reason)
                SELECT dq_run_id, int8multirange(int8range(dq_reject_id, dq_reject_id + 1)), 1, '%s', dq_status, 'By request.'
                FROM stage.orders_reject WHERE dq_reject_id = %s""".formatted(action, reject(id)));
    }

    void correct(int id, String values) {
        sql("SELECT dq.correct('orders', %s, '%s', 'A typo.')".formatted(reject(id), values.replace('`', '"')));
    }

    String replayed() {
        expect(Ending.PUBLISHED, engine.run(RunRequest.replay("orders", Map.of(), false)));
        return lastRun();
    }

    /** May read schema dq, and no reject table. */
    Login reader() {
        Login login = database().newLogin();
        sql("GRANT USAGE ON SCHEMA dq TO %1$s; GRANT SELECT ON ALL TABLES IN SCHEMA dq TO %1$s"
                .formatted(login.role()));
        return login;
    }
}
