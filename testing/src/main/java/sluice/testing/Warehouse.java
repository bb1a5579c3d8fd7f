package sluice.testing;

import static sluice.testing.Psql.quote;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test's view of one job, orders, on stage.orders, with shorthand for what a DBA would type. */
public class Warehouse implements AutoCloseable {
    private final TestDatabase database = new TestDatabase();
    private final Psql psql = database.owner().connect();

    public TestDatabase database() {
        return database;
    }

    public Psql psql() {
        return psql;
    }

    /** Leaves schema dq installed, with the job and no rules, and schema stage empty. */
    public void reset() {
        psql.execute("""
                DROP SCHEMA IF EXISTS stage, "Stage" CASCADE;
                CREATE SCHEMA stage;
                DELETE FROM dq.etl_rt_daily_jobs; DELETE FROM dq.etl_dq_master; DELETE FROM dq.rule_history;
                DELETE FROM dq.job_history; DELETE FROM dq.run_log; DELETE FROM dq.etl_dq_rule_type WHERE NOT is_built_in;
                DELETE FROM dq.seals WHERE seal_id > 1; DELETE FROM dq.seal_chunks; DELETE FROM dq.seal_chain WHERE link > 1;
                DELETE FROM dq.etl_dq_domain WHERE domain_name NOT LIKE 'sluice.%'; DELETE FROM dq.value_suggestions; DELETE FROM dq.cleansing_cache;
                UPDATE dq.seal_head SET (link, hash) = (SELECT link, hash FROM dq.seal_chain);
                INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name) VALUES ('orders', 'stage.orders')""");
    }

    /** Creates stage.orders. The rows are a VALUES list, or empty. */
    public void stage(String columns, String rows) {
        psql.execute("DROP TABLE IF EXISTS stage.orders; CREATE TABLE stage.orders (" + columns + ")");
        if (!rows.isEmpty()) {
            psql.execute("INSERT INTO stage.orders VALUES " + rows);
        }
    }

    /** Empties the stage and fills it again, as the night's loader does. */
    public void reload(String rows) {
        psql.execute("TRUNCATE stage.orders; INSERT INTO stage.orders VALUES " + rows);
    }

    /** Corrects the open rejects that meet a condition. The values are JSON, with ` in place of the double quote. */
    public void correct(String where, String values) {
        psql.execute(
                "SELECT dq.correct('orders', ARRAY(SELECT dq_reject_id FROM stage.orders_reject WHERE dq_status = 'open' AND %s), %s, 'checked at the source')"
                        .formatted(where, quote(values.replace('`', '"'))));
    }

    public void job(String assignments) {
        psql.execute("UPDATE dq.etl_rt_daily_jobs SET " + assignments + " WHERE etl_job_name = 'orders'");
    }

    /** Adds a rule. Its parameters are JSON, with ` in place of the double quote. */
    public void rule(String id, String type, @Nullable String text, String parameters) {
        psql.execute("""
                INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule, rule_params)
                SELECT %s, stage_table_name, %s, %s, %s FROM dq.etl_rt_daily_jobs WHERE etl_job_name = 'orders'""".formatted(quote(id), quote(type), quote(text), quote(parameters.replace('`', '"'))));
    }

    public void rule(String id, String type, String parameters) {
        rule(id, type, null, parameters);
    }

    public void condition(String id, String text) {
        rule(id, "Row_Level_DQ_Reject", text, "{}");
    }

    public void change(String ruleId, String assignments) {
        psql.execute("UPDATE dq.etl_dq_master SET " + assignments + " WHERE dq_rule_id = " + quote(ruleId));
    }

    public void sql(String sql) {
        psql.execute(sql);
    }

    public List<String> rows(String sql) {
        return psql.rows(sql);
    }

    public String value(String sql) {
        return psql.value(sql);
    }

    /** These columns of the rows that passed, sorted. */
    public List<String> passed(String columns) {
        return rows("SELECT " + columns + " FROM stage.orders_dq").stream()
                .sorted()
                .toList();
    }

    /** These columns of the open rejects, sorted. */
    public List<String> rejected(String columns) {
        return rows("SELECT " + columns + " FROM stage.orders_reject WHERE dq_status = 'open'").stream()
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        psql.close();
        database.close();
    }
}
