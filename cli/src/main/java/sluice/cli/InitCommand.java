package sluice.cli;

import picocli.CommandLine.Command;
import sluice.engine.Engine;
import sluice.engine.governance.Roles;

@Command(
        name = "init",
        description = "Create or upgrade schema dq. Safe to repeat.",
        footer = {"%nExample:", "  sluice init --db postgresql://etl@localhost/warehouse"})
final class InitCommand extends Subcommand {

    @Override
    public Integer call() {
        Engine engine = engine();
        out().println(engine.init());
        err().println(Roles.describe(engine));
        return 0;
    }
}
