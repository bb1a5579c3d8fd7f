package sluice.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import sluice.embedded.EmbeddedServer;
import sluice.engine.Engine;
import sluice.engine.RunReport;
import sluice.engine.RunRequest;
import sluice.sql.Mistake;

/** What the commands share: their output, and their way to the database. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** @param file null for stdout */
    void write(@Nullable Path file, Consumer<PrintWriter> content) {
        Path folder = file == null ? null : file.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            throw new Mistake("There is no folder " + folder + ".");
        }
        try (PrintWriter opened = file == null ? null : new PrintWriter(Files.newBufferedWriter(file))) {
            PrintWriter target = opened == null ? out() : opened;
            content.accept(target);
            if (target.checkError()) {
                throw new IOException("the disk is full, or the output was closed");
            }
        } catch (IOException e) {
            throw new UncheckedIOException((file == null ? "The output" : file) + " could not be written: " + e, e);
        }
        if (file != null) {
            err().println("Wrote " + file + ".");
        }
    }

    /** The database that the user named, if they named one. */
    Optional<String> namedUrl() {
        String option = ((Main) spec.root().userObject()).url;
        if (option != null && option.isBlank()) {
            throw new Mistake("--db is empty. Give a URL, or leave the option out to use the embedded server.");
        }
        return Optional.ofNullable(option).or(() -> variable("SLUICE_DB_URL"));
    }

    Engine engine() {
        return namedUrl()
                .map(url -> new Engine(DatabaseUrl.dataSource(url, System.getenv())))
                .orElseGet(this::embeddedEngine);
    }

    /** Runs one job, shows how it went, and returns the exit code. */
    int runNow(Engine engine, RunRequest request, boolean json) {
        try (Interruption interruption = new Interruption()) {
            RunReport report;
            try (ProgressLine progress = new ProgressLine(err(), request.job())) {
                report = engine.run(request, progress, interruption.cancellation());
            }
            new RunPrinter(out(), err()).print(report, json);
            return report.exitCode();
        }
    }

    /** The embedded database is Sluice's own, so it needs no init. */
    Engine embeddedEngine() {
        Engine engine =
                new Engine(DatabaseUrl.dataSource(embeddedServer().start().url(), Map.of()));
        if (!engine.isInstalled()) {
            engine.init();
        }
        return engine;
    }

    static EmbeddedServer embeddedServer() {
        String home = variable("HOME").orElse(System.getProperty("user.home"));
        return new EmbeddedServer(variable("SLUICE_HOME").map(Path::of).orElse(Path.of(home, ".sluice")));
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }
}
