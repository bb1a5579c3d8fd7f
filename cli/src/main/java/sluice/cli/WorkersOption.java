package sluice.cli;

import picocli.CommandLine.Option;
import sluice.sql.Mistake;

/** The --workers option. */
final class WorkersOption {
    private static final int MOST = 256;

    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "How many jobs may run at once. Each uses up to three connections. Default: 4.")
    int count = 4;

    int count() {
        if (count < 1 || count > MOST) {
            throw new Mistake("--workers must be from 1 to " + MOST + ".");
        }
        return count;
    }
}
