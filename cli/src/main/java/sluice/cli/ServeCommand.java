package sluice.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.quartz.SchedulerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sluice.scheduler.Server;
import sluice.scheduler.monitoring.Monitor;
import sluice.sql.Mistake;

@Command(
        name = "serve",
        description =
                "Run jobs on their schedules, after their parents, and when loaders ask. Several may share a database.",
        footer = {"%nExample:", "  sluice serve --port 9090 --workers 8"})
final class ServeCommand extends Subcommand {
    private static final int LAST_PORT = 65_535;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Where to listen. Default: 127.0.0.1.")
    String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "N", description = "For health and metrics; 0 takes any. Default: 8080.")
    int port = 8080;

    @Mixin
    WorkersOption workers;

    @Option(
            names = "--grace",
            paramLabel = "SECONDS",
            description = "How long runs may go on after SIGTERM before they are handed back. Default: 20.")
    int grace = 20;

    @Override
    public Integer call() throws SchedulerException {
        if (port < 0 || port > LAST_PORT) {
            throw new Mistake("--port must be from 0 to " + LAST_PORT + ".");
        }
        if (grace < 0) {
            throw new Mistake("--grace cannot be negative.");
        }
        int count = workers.count();
        CompletableFuture<Boolean> signalled = new CompletableFuture<>();
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        try (Server server = new Server(engine().database(), count, Duration.ofSeconds(grace));
                Monitor ignored = Monitor.start(server.database(), host, port, System.getenv(), server::isReady)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                signalled.complete(true);
                stopped.join();
            }));
            server.start();
            signalled.join();
            // Before the monitor closes, so that it still reports the last runs.
            server.drain();
        } finally {
            stopped.complete(true);
        }
        return 0;
    }
}
