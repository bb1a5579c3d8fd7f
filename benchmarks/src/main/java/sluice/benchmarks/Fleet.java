package sluice.benchmarks;

import java.io.File;
import java.io.IOException;
import sluice.engine.Engine;
import sluice.testing.Login;
import sluice.testing.Psql;

/** Many small jobs, and serve processes to run them. */
final class Fleet {
    private Fleet() {}

    /** Job jN checks stage.jN, which has 20 rows. */
    static void create(Login login, int jobs) {
        new Engine(login.dataSource()).init();
        try (Psql psql = login.connect()) {
            psql.execute("CREATE SCHEMA stage");
            for (int job = 1; job <= jobs; job++) {
                psql.execute("""
                        CREATE TABLE stage.jN AS SELECT 'jN' AS job, 0 AS batch, id FROM generate_series(1, 20) id;
                        INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name) VALUES ('jN', 'stage.jN');
                        INSERT INTO dq.etl_dq_master (dq_rule_id, stage_table_name, dq_rule_type, dq_rule)
                        VALUES ('jN', 'stage.jN', 'Row_Level_DQ_Reject', 'id > 19')""".replace("jN", "j" + job));
            }
        }
    }

    static Process serve(Login login) throws IOException {
        ProcessBuilder serve = new ProcessBuilder("./sluice", "serve", "--port", "0");
        serve.environment().put("SLUICE_DB_URL", login.url());
        return serve.redirectError(ProcessBuilder.Redirect.appendTo(new File("benchmarks/target/serve.log")))
                .start();
    }
}
