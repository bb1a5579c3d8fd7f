package sluice.engine.report;

import sluice.engine.EngineTest;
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

    void close(int id, String status, String byRun) {
        sql("SELECT dq.close_rejects('stage.orders_reject', '{%s}', '%s', %s, 'Because.')"
                .formatted(reject(id), status, byRun));
    }

    void record(int id, String action) {
        sql("""
                INSERT INTO dq.reject_changes (run_id, reject_ids, row_count, action, old_status, reason)
                SELECT dq_run_id, int8multirange(int8range(dq_reject_id, dq_reject_id + 1)), 1, '%s', dq_status, 'By request.'
                FROM stage.orders_reject WHERE dq_reject_id = %s""".formatted(action, reject(id)));
    }

    void correct(int id, String values) {
        sql("""
                INSERT INTO dq.corrections (run_id, dq_reject_id, new_values, reason)
                SELECT dq_run_id, dq_reject_id, '%s', 'A typo.' FROM stage.orders_reject WHERE dq_reject_id = %s""".formatted(values.replace('`', '"'), reject(id)));
    }

    /** Records a replay that released one of two rows. */
    String replayed() {
        return value("""
                INSERT INTO dq.run_log (etl_job_name, kind, status, rows_read, rows_passed, rows_rejected, run_date, finished_at,
                                        parameters, transaction_id)
                VALUES ('orders', 'replay', 'published', 2, 1, 1, current_date, clock_timestamp(), '{}', 0) RETURNING run_id""");
    }

    /** May read schema dq, and no reject table. */
    Login reader() {
        Login login = database().newLogin();
        sql("GRANT USAGE ON SCHEMA dq TO %1$s; GRANT SELECT ON ALL TABLES IN SCHEMA dq TO %1$s"
                .formatted(login.role()));
        return login;
    }
}
