package sluice.testing;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** The base of tests that need schema dq. Each class has a database of its own, used by a role that is not a superuser. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class WarehouseTest extends Warehouse {
    /** Runs sluice init, in the way that the tests drive the product. */
    protected abstract void install();

    @BeforeAll
    final void installOnce() {
        install();
    }

    @BeforeEach
    final void resetWarehouse() {
        reset();
    }

    @AfterAll
    final void dropDatabase() {
        close();
    }
}
