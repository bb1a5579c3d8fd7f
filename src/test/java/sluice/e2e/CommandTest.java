package sluice.e2e;

import sluice.testing.WarehouseTest;

/** The base of tests that drive the packaged command against a database of their own. */
abstract class CommandTest extends WarehouseTest {
    final Command sluice = Command.on(database().owner().url());

    @Override
    protected void install() {
        sluice.run("init").expect(0);
    }
}
