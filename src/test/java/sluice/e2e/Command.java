package sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import sluice.metadata.Json;

/** Starts ./sluice as a user would, from some other directory. */
record Command(Map<String, String> environment) {
    static final Path ROOT = Path.of(System.getProperty("sluice.root"));

    record Result(int exitCode, String out, String err) {
        Result expect(int expected) {
            assertThat(exitCode).as("%s%s", out, err).isEqualTo(expected);
            assertThat(err).doesNotContain("\tat ");
            return this;
        }

        JsonNode json() {
            return Json.parse(out);
        }
    }

    /** A command that is still running. Its output goes to files, so it never blocks on a full pipe. */
    record Running(Process process, Path out, Path err) {
        Result finish() {
            try {
                int exitCode =
                        process.onExit().orTimeout(3, TimeUnit.MINUTES).join().exitValue();
                return new Result(exitCode, Files.readString(out), Files.readString(err));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void signal(String name) throws IOException {
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                    .start()
                    .onExit()
                    .join();
        }
    }

    static Command on(String url) {
        return new Command(Map.of("SLUICE_DB_URL", url));
    }

    Result run(String... arguments) {
        return start(arguments).finish();
    }

    Running start(String... arguments) {
        try {
            Path out = Files.createTempFile(Path.of("target"), "out", ".txt");
            Path err = Files.createTempFile(Path.of("target"), "err", ".txt");
            ProcessBuilder builder = new ProcessBuilder(
                    Stream.concat(Stream.of(ROOT.resolve("sluice").toString()), Stream.of(arguments))
                            .toList());
            builder.environment().remove("SLUICE_DB_URL");
            builder.environment().putAll(environment);
            return new Running(
                    builder.redirectOutput(out.toFile())
                            .redirectError(err.toFile())
                            .start(),
                    out,
                    err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
