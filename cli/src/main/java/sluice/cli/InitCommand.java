package sluice.cli;

import picocli.CommandLine.Command;

@Command(
        name = "init",
        description = "Create or upgrade schema dq. Safe to repeat.",
        footer = {"%nExample:", "  sluice init --db postgresql://etl@localhost/warehouse"})
final class InitCommand extends Subcommand {

    @Override
    public Integer call() {
        out().println(engine().init());
        return 0;
    }
}
