package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OperationTest extends CommandTest {

    @Test
    void runsParentsFirstAndRefusesACycle() {
        stage("id int", "(1)");
        condition("ID", "id < 0");
        sql("""
                INSERT INTO dq.etl_rt_daily_jobs (etl_job_name, stage_table_name, dq_stage_table_name, reject_table_name, depends_on)
                VALUES ('child', 'stage.orders', 'stage.good', 'stage.bad', '{orders}')""");
        sluice.run("run", "child", "orders").expect(0);
        assertThat(rows("SELECT etl_job_name FROM dq.runs ORDER BY run_id")).containsExactly("orders", "child");

        job("depends_on = '{child}', cron_expression = 'nightly'");
        assertThat(sluice.run("run", "child", "orders").expect(2).err()).contains("cycle");
        assertThat(sluice.run("check").expect(2).out()).contains("cycle", "'nightly' is not valid");
    }

    @Test
    void pausesAndResumesASchedule() {
        job("cron_expression = '30 2 * * *'");
        sluice.run("pause", "orders").expect(0);
        assertThat(sluice.run("status").expect(0).out()).contains("paused").doesNotContain("T02:30");
        sluice.run("resume", "orders").expect(0);
        assertThat(sluice.run("status", "--json").expect(0).out()).contains("T02:30:00Z");
    }
}
