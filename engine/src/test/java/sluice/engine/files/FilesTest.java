package sluice.engine.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import sluice.engine.EngineTest;

/** The base of tests that write files and apply them. */
abstract class FilesTest extends EngineTest {
    private Path folder;

    @BeforeEach
    void useFolder(@TempDir Path temporary) {
        folder = temporary;
    }

    Path file(String text) {
        return file("rules.yml", text.getBytes(StandardCharsets.UTF_8));
    }

    Path file(String name, byte[] content) {
        try {
            return Files.write(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Applier.Report apply(String yaml) {
        return Applier.apply(engine, List.of(file(yaml)), false, true);
    }

    String export(String... jobs) {
        return new Exporter(engine).export(List.of(jobs));
    }

    /** Each flagged row's n and the rules that it broke, without their common prefix. */
    List<String> flagged(String flag) {
        return rows(
                "SELECT n || ' ' || replace(%1$s, 'stage.orders.', '') FROM stage.orders WHERE %1$s IS NOT NULL ORDER BY n"
                        .formatted(flag));
    }

    /** The batch rules and thresholds that held or warned. */
    List<String> alarms() {
        return run().results().stream()
                .filter(result -> result.outcome().label().matches("held|warned"))
                .map(result -> result.rule().id().replace("stage.orders.", "") + " "
                        + result.outcome().label())
                .toList();
    }

    static List<String> omissions(Conversion conversion) {
        return conversion.omissions().stream()
                .map(line -> line.replaceFirst(".*?, line ", ""))
                .toList();
    }
}
