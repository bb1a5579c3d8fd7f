package sluice.engine.rejects;

import java.util.List;
import sluice.engine.EngineTest;

/** The base of tests on the rejects of a stage of IDs and quantities. */
abstract class RejectsTest extends EngineTest {
    void load(String mode) {
        job("load_params = '{\"table\": \"stage.dw\", \"mode\": \"%s\"%s}'"
                .formatted(mode, mode.equals("append") ? "" : ", \"keys\": [\"id\"]"));
    }

    void quantities(String rows) {
        stage("id text, quantity text", rows);
        condition("QTY", "quantity::int > 500");
    }

    List<String> warehouse() {
        return rows("SELECT id, quantity FROM stage.dw ORDER BY 1, 2");
    }

    List<String> statuses() {
        return rows("SELECT id, dq_status FROM stage.orders_reject ORDER BY dq_run_id, id");
    }
}
