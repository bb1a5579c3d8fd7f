package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import sluice.engine.RunReport.Ending;
import sluice.engine.db.Scripts;
import sluice.engine.seal.Verification;
import sluice.engine.seal.Verifier;
import sluice.metadata.RowCounts;
import sluice.testing.Warehouse;

/** Opens databases that released versions have saved. */
class UpgradeTest {
    @AutoClose
    private final Warehouse saved = new Warehouse();

    private final Engine engine = new Engine(saved.database().owner().dataSource());

    @Test
    void theRejectsOfVersion1CanBeCountedCorrectedAndReplayed() {
        saved.sql(Scripts.read(UpgradeTest.class, "version-1"));
        List<String> rejects = saved.rows("SELECT * FROM stage.orders_reject ORDER BY dq_reject_id");

        assertThat(engine.init()).startsWith("Upgraded schema dq.");
        assertThat(saved.rows("SELECT * FROM stage.orders_reject ORDER BY dq_reject_id"))
                .isEqualTo(rejects);
        assertThat(saved.rows("SELECT run_id, rows_open, rows_held, rows_superseded FROM dq.reject_counts ORDER BY 1"))
                .containsExactly("1|0|0|3", "2|3|0|0", "3|0|1|0");

        saved.correct("id = 'b'", "{`quantity`: 2}");
        assertThat(engine.run(RunRequest.replay("orders", Map.of(), false)).counts())
                .isEqualTo(new RowCounts(3, 2, 0));
        assertThat(saved.rows("SELECT * FROM stage.dw ORDER BY 1")).containsExactly("a|1", "b|2");
        assertThat(engine.run(engine.approve(3, "a quiet night", null)).ending())
                .isEqualTo(Ending.PUBLISHED);

        Verification found = Verifier.verify(engine.database(), null, null, null);
        assertThat(found.problems()).isEmpty();
        assertThat(List.of(found.unsealedRuns(), found.sealedRuns())).containsExactly(3L, 2L);
    }
}
