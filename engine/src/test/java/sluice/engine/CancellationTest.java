package sluice.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import sluice.engine.db.Cancellation;

class CancellationTest {
    @Test
    void keepsTheFirstReason() {
        Cancellation cancellation = new Cancellation();
        cancellation.cancel("timeout");
        cancellation.cancel("shutdown");
        assertThat(cancellation.reason()).contains("timeout");
    }
}
