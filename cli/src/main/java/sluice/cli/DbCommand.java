package sluice.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import sluice.embedded.EmbeddedServer;
import sluice.sql.Mistake;

@Command(
        name = "db",
        description = "Manage the embedded PostgreSQL, which lives in SLUICE_HOME (default ~/.sluice).",
        synopsisSubcommandLabel = "COMMAND",
        footer = {"%nExample:", "  psql \"$(sluice db url)\""})
final class DbCommand extends Subcommand {

    @Override
    public Integer call() {
        throw new Mistake("Say what to do: sluice db url, sluice db stop or sluice db delete.");
    }

    @Command(name = "url", description = "Start it if need be, and print its URL, password included.")
    void url() {
        embeddedEngine();
        out().println(embeddedServer().start().url());
    }

    @Command(name = "stop", description = "Stop it. Its data stays, and the next command starts it again.")
    void stop() {
        out().println(embeddedServer().stop() ? "Stopped the embedded server." : "The embedded server is not running.");
    }

    @Command(name = "delete", description = "Stop it and delete all its data.")
    void delete(@Option(names = "--yes", required = true, description = "Confirm that the data may go.") boolean yes) {
        EmbeddedServer server = embeddedServer();
        if (yes) {
            server.delete();
            out().println("Deleted " + server.folder() + ".");
        }
    }
}
