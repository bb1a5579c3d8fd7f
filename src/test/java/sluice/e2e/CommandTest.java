package sluice.e2e;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import sluice.testing.Warehouse;

/** The base of tests that drive the packaged command against a database of their own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class CommandTest extends Warehouse {
    final Command sluice = Command.on(database().owner().url());

    @BeforeAll
    void install() {
        sluice.run("init").expect(0);
    }

    @BeforeEach
    void startAfresh() {
        reset();
    }

    @AfterAll
    void dropDatabase() {
        close();
    }
}
